from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.contrib.knox_auth_token import KnoxTokenScheme
from knox import auth, crypto
from rest_framework.exceptions import AuthenticationFailed

from accounts.club.models import club_language_column
from accounts.languages.choice import activate_language, club_language

from .models import ApiToken


class TokenAuthentication(auth.TokenAuthentication):
    """Knox's, in one query. Its own also looks for expired tokens at every request, and ours never expire."""

    def authenticate(self, request: Any) -> Any:
        """Also settle the request's language, since only now is its caller known."""
        try:
            found = super().authenticate(request)
        except AuthenticationFailed as error:
            activate_language(request, None, club_language)
            raise AuthenticationFailed(_("Invalid token.")) from error
        if found:
            activate_language(request, found[0].player, lambda: found[0].club_language)
        return found

    def authenticate_credentials(self, token: bytes) -> Any:
        tokens = ApiToken.objects.select_related("user__player").annotate(
            club_language=club_language_column()
        )
        try:
            found = tokens.get(digest=crypto.hash_token(token.decode()))
        except (ApiToken.DoesNotExist, ValueError) as error:
            raise AuthenticationFailed from error
        found.user.club_language = found.club_language
        return self.validate_user(found)  # type: ignore[no-untyped-call]


class TokenScheme(KnoxTokenScheme):
    target_class = f"{__name__}.TokenAuthentication"
