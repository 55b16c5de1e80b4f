"""What the sample club says of itself, and notes of its players."""

import io

from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from PIL import Image, ImageDraw

from accounts.announcements.services import announce
from accounts.club.models import CLUB_TOPIC, Club
from accounts.club.pictures import set_picture
from accounts.players.details import save_details, set_details

from .cast import Cast


def populate(people: Cast) -> None:
    Club.objects.update(
        description=_(
            "We play Piquet with real cards on Mondays, and online all week. Beginners are welcome: come at seven, "
            "and somebody will teach you the game over a pot of tea.\n\n"
            "Your first evening is **free**, and the cards are ours.\n\n"
            "Our members read this site in several languages. Choose yours at the foot of the page."
        ),
        meeting_time=_("Mondays at 19:30"),
        meeting_place=_("The Reading Room, 1 Sample Street"),
        contact="secretary@example.org",
    )
    announce(
        people.organiser,
        CLUB_TOPIC,
        _("The new packs have come. **Bring a friend** on Monday to break them in."),
    )
    set_picture(people.organiser, SimpleUploadedFile("room.png", _draw_room()))
    first, second, *_others, last = people.members
    set_details(
        first,
        tags=[pgettext("tag", "veteran")],
        phone=_("01632 960123"),
        notes=_("Has the key to the Reading Room."),
    )
    set_details(
        second,
        tags=[pgettext("tag", "junior")],
        columns={_("Subscription"): pgettext("subscription", "Paid")},
    )
    set_details(last, is_visitor=True)
    save_details([first, second, last])


def _draw_room() -> bytes:
    """Draw a card table under a lamp, between two windows at dusk."""
    wall, wood, dusk, gilt = "#e9d9b8", "#5b3a26", "#2b3f5c", "#e9c45f"
    room = Image.new("RGB", (1400, 700), wall)
    draw = ImageDraw.Draw(room)
    draw.polygon([(640, 190), (760, 190), (960, 440), (440, 440)], "#f7ecc9")
    draw.rectangle((0, 440, 1400, 700), "#c9ad80")
    draw.rectangle((0, 620, 1400, 700), "#8a6544")
    for left in (110, 1090):
        draw.rounded_rectangle(
            (left, 70, left + 200, 380), 98, dusk, wood, 10, corners=(True, True, False, False)
        )
        draw.line((left + 100, 70, left + 100, 380), wood, 8)
        draw.line((left, 220, left + 200, 220), wood, 8)
    draw.ellipse((1215, 135, 1255, 175), "#f7ecc9")
    draw.line((700, 0, 700, 130), wood, 6)
    draw.pieslice((620, 115, 780, 270), 180, 360, "#1f5c43", gilt, 4)
    for back, front in ((350, 460), (1050, 940)):
        draw.line([(back, 330), (back, 660)], "#8c2231", 22)
        draw.line([(back, 530), (front, 530), (front, 660)], "#8c2231", 20, "curve")
    for leg in (540, 860):
        draw.line((leg, 450, leg, 670), wood, 22)
    draw.ellipse((440, 385, 960, 495), "#1f5c43", wood, 12)
    for left in (520, 575, 770, 825):
        draw.polygon([(left + 10, 420), (left + 52, 420), (left + 44, 458), (left, 458)], "#fffdf7")
        draw.regular_polygon((left + 26, 439, 9), 4, 45, "#b81c2c")
    room.save(drawn := io.BytesIO(), "PNG")
    return drawn.getvalue()
