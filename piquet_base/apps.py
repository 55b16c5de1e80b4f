from django.apps import AppConfig


class BaseConfig(AppConfig):
    name = "piquet_base"
