from django.apps import AppConfig

from .core.commands import about_to_upgrade


class SiteConfig(AppConfig):
    name = "piquet_site"

    def ready(self) -> None:
        from . import celery  # noqa: F401  Makes it the app that every task belongs to.
        from .backups.automatic import back_up_before_upgrade

        about_to_upgrade.connect(back_up_before_upgrade)
