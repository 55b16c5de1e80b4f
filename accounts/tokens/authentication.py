from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.contrib.knox_auth_token import KnoxTokenScheme
from knox import auth, crypto
from rest_framework.exceptions import AuthenticationFailed

from .models import ApiToken


class TokenAuthentication(auth.TokenAuthentication):
    """Knox's, in one query. Its own also looks for expired tokens at every request, and ours never expire."""

    def authenticate_credentials(self, token: bytes) -> Any:
        try:
            found = ApiToken.objects.select_related("user").get(digest=crypto.hash_token(token.decode()))
        except (ApiToken.DoesNotExist, ValueError) as error:
            raise AuthenticationFailed(_("Invalid token.")) from error
        return self.validate_user(found)  # type: ignore[no-untyped-call]


class TokenScheme(KnoxTokenScheme):
    target_class = f"{__name__}.TokenAuthentication"
