from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "piquet_site"

    def ready(self) -> None:
        from . import celery  # noqa: F401  Makes it the app that every task belongs to.
