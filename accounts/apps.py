from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class AccountsConfig(AppConfig):
    name = "accounts"
    verbose_name = _("The club")

    def ready(self) -> None:
        from allauth.account.signals import password_changed, password_reset
        from django.contrib.auth.signals import user_logged_in

        from . import registries
        from .announcements.services import read_announcements
        from .notices import account, written  # noqa: F401  (Importing a message registers it.)
        from .signin.middleware import renew_session
        from .signin.passwords import end_tokens
        from .talk import remarks

        registries.typed_texts["announcements"] = read_announcements
        registries.downloads["talk"] = remarks.collect
        registries.erasers["talk"] = remarks.erase
        password_changed.connect(end_tokens)
        password_reset.connect(end_tokens)
        user_logged_in.connect(renew_session)
