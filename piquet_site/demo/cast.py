"""The sample club's people. They are made up, and named after trees so that nobody takes them for real."""

from dataclasses import dataclass

from accounts.models import Club, Player, User
from accounts.signin.models import Role
from games import engine

USUAL_RULES, SECOND_RULES, THIRD_RULES, *_ = engine.RULE_SETS
ORGANISER, PLAYER, PASSWORD = "organiser", "player", "sample-club"
_MEMBERS = [
    "Ada Alder",
    "Ben Birch",
    "Cleo Cedar",
    "Dev Damson",
    "Elif Elm",
    "Femi Fir",
    "Gus Hawthorn",
    "Hana Hazel",
    "Ines Juniper",
    "Jun Larch",
]


@dataclass(frozen=True)
class Cast:
    organiser: User
    player: User
    #: Players without a login.
    members: list[Player]


def found_club() -> Cast:
    Club.objects.update_or_create(id=1, defaults={"name": "Sample Piquet Club", "time_zone": "Europe/London"})
    organiser = User.objects.create_user(ORGANISER, PASSWORD, name="Olive Oak", role=Role.OWNER)
    player = User.objects.create_user(PLAYER, name="Pat Poplar")
    player.password = organiser.password  # Hashing is slow by design, so do it once.
    player.save()
    return Cast(organiser, player, Player.objects.bulk_create(Player(name=name) for name in _MEMBERS))
