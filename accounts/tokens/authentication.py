from typing import Any

from django.utils import translation
from django.utils.translation import gettext as _
from drf_spectacular.contrib.knox_auth_token import KnoxTokenScheme
from knox import auth, crypto
from rest_framework.exceptions import AuthenticationFailed

from accounts.club.models import club_language_column, current_club
from accounts.languages.choice import user_language, visitor_language

from .models import ApiToken


class TokenAuthentication(auth.TokenAuthentication):
    """Knox's, in one query. Its own also looks for expired tokens at every request, and ours never expire."""

    def authenticate(self, request: Any) -> Any:
        """Also settle the request's language, since only now is its caller known."""
        try:
            found = super().authenticate(request)  # type: ignore[no-untyped-call]
        except AuthenticationFailed as error:
            translation.activate(visitor_language(request, current_club()))
            raise AuthenticationFailed(_("Invalid token.")) from error
        if found:
            translation.activate(user_language(request, found[0]))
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
