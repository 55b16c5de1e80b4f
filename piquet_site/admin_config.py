from importlib import import_module

from django.contrib.admin import apps


class AdminConfig(apps.SimpleAdminConfig):
    default_site = "piquet_site.admin_site.OrganiserSite"

    def ready(self) -> None:
        super().ready()
        # Only our own pages: roles replace groups, and tokens and second factors are their owners' business.
        for app in ("accounts", "games", "tournaments"):
            import_module(f"{app}.admin")
