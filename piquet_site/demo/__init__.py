"""The sample club that `serve --demo` opens."""

from accounts.club.setup import needs_setup
from accounts.notices.models import Kind, Notice
from accounts.ratings.services import update_ratings
from piquet_site.core.transactions import writing

from . import (
    cast,
    casual,
    chat,
    disputes,
    drills,
    festival,
    formats,
    front_door,
    history,
    ladder,
    league,
    ratings,
    skill,
    tournaments,
)


def prepare() -> None:
    """Make the club on its first run, with its names and texts in the active language."""
    with writing():
        if needs_setup():
            people = cast.found_club()
            ratings.populate(people)
            disputes.populate(people)
            casual.populate(people)
            chat.populate(people)
            drills.populate(people)
            skill.populate(people)
            tournaments.populate(people)
            formats.populate(people)
            festival.populate(people)
            league.populate(people)
            history.populate(people)
            ladder.populate(people)
            front_door.populate(people)
            update_ratings()
            # Months of pairings would otherwise bury the few notices that ask for something.
            Notice.objects.filter(kind__in=[Kind.PAIRING, Kind.FIXTURE]).update(is_read=True)
        tournaments.keep_a_place_open()
