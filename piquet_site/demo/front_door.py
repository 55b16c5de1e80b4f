"""What the sample club says of itself, and notes of its players."""

from accounts.announcements.services import announce
from accounts.club.models import CLUB_TOPIC, Club
from accounts.players.details import save_details, set_details

from .cast import Cast

_DESCRIPTION = """\
We play Piquet with real cards on Mondays, and online all week. Beginners are welcome: come at seven, and \
somebody will teach you the game over a pot of tea.

Your first evening is **free**, and the cards are ours."""


def populate(people: Cast) -> None:
    Club.objects.update(
        description=_DESCRIPTION,
        meeting_time="Mondays at 19:30",
        meeting_place="The Reading Room, 1 Sample Street",
        contact="secretary@example.org",
    )
    announce(
        people.organiser,
        CLUB_TOPIC,
        "The new packs have come. **Bring a friend** on Monday to break them in.",
    )
    first, second, *_others, last = people.members
    set_details(first, tags=["veteran"], phone="01632 960123", notes="Has the key to the Reading Room.")
    set_details(second, tags=["junior"], columns={"Subscription": "Paid"})
    set_details(last, is_visitor=True)
    save_details([first, second, last])
