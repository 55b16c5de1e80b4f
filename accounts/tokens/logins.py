"""A sign-in that outlasts its request, as an open socket's does, and whether it still holds."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.contrib.sessions.models import Session
from django.db import connection
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils import timezone, translation

from accounts.signin.access import visitor
from accounts.signin.models import User
from piquet_site.core import live

from .authentication import TokenAuthentication
from .models import ApiToken

# Every move on a socket runs these, and the ORM would cost ten times as much.
_USERS = f"SELECT player_id || role || password FROM {User._meta.db_table} WHERE id IN ({{0}}) AND is_active"
_TOKENS = f"SELECT digest FROM {ApiToken._meta.db_table} WHERE digest IN ({{0}})"
_SESSIONS = (
    f"SELECT session_key FROM {Session._meta.db_table} WHERE session_key IN ({{0}}) AND expire_date > %s"
)
_BATCH = 500


class Login(NamedTuple):
    user: User
    #: The session's key, or the token's digest.
    key: str
    is_token: bool


def find_login(request: HttpRequest) -> Login | None:
    """Sign in as the API does: by a bearer token, else by the session. A bad token raises `AuthenticationFailed`."""
    with translation.override(translation.get_language()):  # This thread serves others next.
        found = TokenAuthentication().authenticate(request)
    if found:
        return Login(found[0], found[1].digest, is_token=True)
    user = visitor(request)
    return Login(user, request.session.session_key or "", is_token=False) if user else None


def find_ended(logins: Sequence[Login]) -> list[Login]:
    """List those that were signed out, revoked or suspended, or whose password, role or player has changed."""
    now, standing = connection.ops.adapt_datetimefield_value(timezone.now()), set[str]()
    with connection.cursor() as cursor:
        for is_token, keys, more in [(True, _TOKENS, []), (False, _SESSIONS, [now])]:
            alike = [login for login in logins if login.is_token == is_token]
            for start in range(0, len(alike), _BATCH):
                batch = alike[start : start + _BATCH]
                sql = f"{_USERS} UNION ALL {keys}".format(", ".join(["%s"] * len(batch)))
                cursor.execute(sql, [*(each.user.id for each in batch), *(each.key for each in batch), *more])
                standing.update(row[0] for row in cursor.fetchall())
    return [login for login in logins if not {login.key, _stamp(login.user)} <= standing]


def _stamp(user: User) -> str:
    return f"{user.player_id}{user.role}{user.password}"


# A signal, because Django and allauth delete sessions in code that is not ours.
@receiver(post_delete, sender=Session)
@receiver(post_delete, sender=ApiToken)
def _announce_end(**details: Any) -> None:
    live.announce(live.LOGINS)
