from django.apps import AppConfig


class CoreConfig(AppConfig):
    name = "piquet_site.core"
    #: Its tables and migrations are stored under this label.
    label = "piquet_base"
