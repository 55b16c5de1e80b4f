from typing import Any

from allauth.account.auth_backends import AuthenticationBackend

from accounts.club.models import club_language_column

from .models import User


class Backend(AuthenticationBackend):
    def get_user(self, user_id: Any) -> User | None:
        """Load the user with their player and the club's language, which every request needs."""
        users = User.objects.select_related("player").filter(pk=user_id, is_active=True)
        return users.annotate(club_language=club_language_column()).first()  # type: ignore[no-redef]
