"""The note that goes with a player's offer. It is kept outside the log, and only the two players read it."""

from accounts.talk import remarks
from accounts.talk.models import Remark
from games.engine import Seat
from piquet_site.core import live
from piquet_site.core.names import clean_name
from tournaments.leagues.domain.evolve import LEAGUE
from tournaments.leagues.domain.fixtures import Fixture


def set_note(league_id: str, fixture: Fixture, seat: Seat, text: str) -> None:
    """Replace a player's note, or with no text erase it. Call this under the league's lock."""
    author, opponent, place = fixture.players[seat], fixture.players[1 - seat], _name_place(fixture)
    if clean_name(text) == read_notes(fixture, seat)[seat]:
        return
    remarks.erase_remarks(place=place, author=author)
    if clean_name(text):
        remarks.say(place, author, opponent, text=text)
    live.announce(LEAGUE.stream(league_id))


def read_notes(fixture: Fixture, reader: Seat | None) -> tuple[str, str]:
    """Give each seat's note, or "" where there is none that this reader may see."""
    if reader is None:
        return "", ""
    lines = remarks.read_remarks(_name_place(fixture), fixture.players[reader])
    said = {line.author_id: line.text for line in lines if line.kind == Remark.Kind.SAID}
    return said.get(fixture.players[0], ""), said.get(fixture.players[1], "")


def _name_place(fixture: Fixture) -> str:
    """A fixture can be paired anew, and its new player must not read what was written to the old one."""
    return f"fixture:{fixture.id}:{':'.join(sorted(fixture.players))}"
