from typing import Any

from allauth.account.auth_backends import AuthenticationBackend

from .models import User


class Backend(AuthenticationBackend):
    def get_user(self, user_id: Any) -> User | None:
        """Load the user with their player, which every page needs."""
        return User.objects.select_related("player").filter(pk=user_id, is_active=True).first()
