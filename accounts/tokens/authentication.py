from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.contrib.knox_auth_token import KnoxTokenScheme
from knox import auth, crypto
from rest_framework.exceptions import AuthenticationFailed

from accounts.club.models import club_language_column
from accounts.languages.choice import activate_language

from .models import ApiToken


class TokenAuthentication(auth.TokenAuthentication):
    """Knox's, in one query. Its own also looks for expired tokens at every request, and ours never expire."""

    def authenticate(self, request: Any) -> Any:
        if found := super().authenticate(request):
            user, token = found
            activate_language(request, user.player, lambda: token.club_language)
        return found

    def authenticate_credentials(self, token: bytes) -> Any:
        tokens = ApiToken.objects.select_related("user__player").annotate(
            club_language=club_language_column()
        )
        try:
            found = tokens.get(digest=crypto.hash_token(token.decode()))
        except (ApiToken.DoesNotExist, ValueError) as error:
            raise AuthenticationFailed(_("Invalid token.")) from error
        return self.validate_user(found)  # type: ignore[no-untyped-call]


class TokenScheme(KnoxTokenScheme):
    target_class = f"{__name__}.TokenAuthentication"
