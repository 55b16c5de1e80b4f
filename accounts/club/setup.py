"""The first run: a link that works until the club has an owner, in place of any default password."""

from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _

from accounts.signin.models import Role, User
from piquet_site.core.errors import NotFound
from piquet_site.core.transactions import writing

from .models import Club


def needs_setup() -> bool:
    return not User.objects.filter(role=Role.OWNER).exists()


def setup_path() -> str:
    return reverse("setup", args=[_token()])


def check_setup_token(token: str) -> None:
    if not (constant_time_compare(token, _token()) and needs_setup()):
        raise NotFound("setup-link", _("This link has been used, or is not the one that Piquet printed."))


def set_up_club(
    token: str, *, club_name: str, language: str, time_zone: str, name: str, username: str, password: str
) -> User:
    with writing(lock="setup"):
        check_setup_token(token)
        Club.objects.update_or_create(
            id=1, defaults={"name": club_name, "language": language, "time_zone": time_zone}
        )
        return User.objects.create_user(username, password=password, name=name, role=Role.OWNER)


def _token() -> str:
    return salted_hmac("setup", "first owner", algorithm="sha256").hexdigest()[:32]
