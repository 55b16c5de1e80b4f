"""A sign-in that outlasts its request, as an open socket's does, and whether it still holds."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.contrib.sessions.models import Session
from django.db import connection
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils import timezone

from accounts.signin.access import visitor
from accounts.signin.models import User
from piquet_site.core import live

from .authentication import TokenAuthentication
from .models import ApiToken

# Every move on a socket runs this, and the ORM would cost ten times as much.
_STANDING = f"""
    SELECT session_key FROM {Session._meta.db_table} WHERE session_key IN ({{0}}) AND expire_date > %s
    UNION ALL SELECT digest FROM {ApiToken._meta.db_table} WHERE digest IN ({{0}})
    UNION ALL SELECT player_id || role || password FROM {User._meta.db_table} WHERE id IN ({{0}}) AND is_active"""
_BATCH = 500


class Login(NamedTuple):
    user: User
    #: The session's key, or the token's digest.
    key: str


def find_login(request: HttpRequest) -> Login | None:
    """Sign in as the API does: by a bearer token, else by the session. A bad token raises `AuthenticationFailed`."""
    if found := TokenAuthentication().authenticate(request):  # type: ignore[no-untyped-call]
        return Login(found[0], found[1].digest)
    user = visitor(request)
    return Login(user, request.session.session_key or "") if user else None


def find_ended(logins: Sequence[Login]) -> list[Login]:
    """List those that were signed out, revoked or suspended, or whose password, role or player has changed."""
    now, standing = connection.ops.adapt_datetimefield_value(timezone.now()), set[str]()
    with connection.cursor() as cursor:
        for start in range(0, len(logins), _BATCH):
            batch = logins[start : start + _BATCH]
            keys, users = [login.key for login in batch], [login.user.id for login in batch]
            cursor.execute(_STANDING.format(", ".join(["%s"] * len(batch))), [*keys, now, *keys, *users])
            standing.update(row[0] for row in cursor.fetchall())
    return [
        Login(user, key)
        for user, key in logins
        if key not in standing or f"{user.player_id}{user.role}{user.password}" not in standing
    ]


# A signal, because Django and allauth delete sessions in code that is not ours.
@receiver(post_delete, sender=Session)
@receiver(post_delete, sender=ApiToken)
def _announce_end(**details: Any) -> None:
    live.announce(live.LOGINS)
