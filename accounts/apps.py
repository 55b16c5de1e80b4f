from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class AccountsConfig(AppConfig):
    name = "accounts"
    verbose_name = _("The club")

    def ready(self) -> None:
        from allauth.account.signals import password_reset

        from .notices import account, written  # noqa: F401  (Importing a message registers it.)
        from .tokens.services import revoke_all_tokens

        # Whoever signed up with an address that was not theirs keeps nothing once its owner resets the password.
        password_reset.connect(lambda user, **details: revoke_all_tokens(user), weak=False)
