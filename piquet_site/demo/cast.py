"""The sample club's people and their passwords. They are named after trees so that nobody takes them for real."""

from dataclasses import dataclass

from django.utils.crypto import salted_hmac
from django.utils.translation import get_language, gettext_noop
from django.utils.translation import gettext as _

from accounts.models import Club, Player, User
from accounts.signin.models import Role
from games import engine

USUAL_RULES, SECOND_RULES, THIRD_RULES, *_others = engine.RULE_SETS
ORGANISER, PLAYER, PASSWORD = "organiser", "player", "sample-club"
_MEMBERS = [
    gettext_noop("Ada Alder"),
    gettext_noop("Ben Birch"),
    gettext_noop("Cleo Cedar"),
    gettext_noop("Dev Damson"),
    gettext_noop("Elif Elm"),
    gettext_noop("Femi Fir"),
    gettext_noop("Gus Hawthorn"),
    gettext_noop("Hana Hazel"),
    gettext_noop("Ines Juniper"),
    gettext_noop("Jun Larch"),
]


@dataclass(frozen=True)
class Cast:
    organiser: User
    player: User
    #: Players without a login.
    members: list[Player]


def found_club() -> Cast:
    """Found it in the active language."""
    # Translators: the sample club's time zone, by its name in the tz database.
    zone = _("Europe/London")
    details = {"name": _("Sample Piquet Club"), "language": get_language(), "time_zone": zone}
    Club.objects.update_or_create(id=1, defaults=details)
    organiser = User.objects.create_user(ORGANISER, PASSWORD, name=_("Olive Oak"), role=Role.OWNER)
    player = User.objects.create_user(PLAYER, name=_("Pat Poplar"))
    player.password = organiser.password  # Hashing is slow by design, so do it once.
    player.save()
    return Cast(organiser, player, Player.objects.bulk_create(Player(name=_(name)) for name in _MEMBERS))


def set_passwords(*, on_network: bool) -> dict[str, str]:
    """Give both logins the passwords for this run, and return them. One that its user has changed is kept.

    The published password works only while no other computer can reach the site.
    """
    passwords = {}
    for username, private in private_passwords().items():
        passwords[username], unwanted = (private, PASSWORD) if on_network else (PASSWORD, private)
        user = User.objects.filter(username=username).first()
        if user and user.check_password(unwanted):
            user.set_password(passwords[username])  # This also ends its sessions.
            user.save(update_fields=["password"])
    return passwords


def private_passwords() -> dict[str, str]:
    return {username: _private_password(username) for username in (PLAYER, ORGANISER)}


def sign_in_help(passwords: dict[str, str]) -> str:
    return _(
        "This is a sample club, kept apart from your own data. Sign in\n"
        "  as a player:       %(player)s\n"
        "  as the organiser:  %(organiser)s"
    ) % {username: f"{username} / {password}" for username, password in passwords.items()}


def _private_password(username: str) -> str:
    """Made from this installation's secret key, so it is the same at every start."""
    digits = salted_hmac("sample club", username, algorithm="sha256").hexdigest()
    return f"{digits[:4]}-{digits[4:8]}-{digits[8:12]}"
