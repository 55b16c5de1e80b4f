"""What a league tells its players. Each reads times in their own zone."""

from collections.abc import Iterable
from datetime import datetime

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.club.models import current_club
from accounts.notices.services import notify
from accounts.players.services import players_by_id
from games.engine import SEATS, Seat
from games.models import Text
from piquet_base.tags import moment
from tournaments.conduct.notices import key_of

from .events import Way
from .state import Fixture
from .stream import LeagueWriter


def tell_opened(writer: LeagueWriter, fixture: Fixture) -> None:
    _tell(writer, fixture, _("arrange to play %(opponent)s by %(deadline)s."))


def tell_offer(writer: LeagueWriter, fixture: Fixture, seat: Seat) -> None:
    _tell(
        writer, fixture, _("%(opponent)s has offered to play. Accept, or offer other times."), to=[1 - seat]
    )


def tell_agreed(writer: LeagueWriter, fixture: Fixture, seat: Seat, starts_at: datetime) -> None:
    _tell(writer, fixture, _("%(opponent)s has agreed to play on %(time)s."), to=[1 - seat], time=starts_at)


def tell_backed_out(writer: LeagueWriter, fixture: Fixture, seat: Seat, starts_at: datetime) -> None:
    sentence = _("%(opponent)s cannot play on %(time)s after all. Agree another time by %(deadline)s.")
    _tell(writer, fixture, sentence, to=[1 - seat], time=starts_at)


def tell_begun(writer: LeagueWriter, fixture: Fixture, way: Way) -> None:
    sentences = {
        "live": _("it is time to play %(opponent)s. Sit down now."),
        "slow": _("your slow game with %(opponent)s is ready. Sit down to begin."),
        "paper": _("when you have played %(opponent)s, report the result."),
    }
    _tell(writer, fixture, sentences[way])


def tell_missed(writer: LeagueWriter, fixture: Fixture) -> None:
    _tell(
        writer, fixture, _("your match with %(opponent)s did not start. Agree another time by %(deadline)s.")
    )


def tell_new_deadline(writer: LeagueWriter, fixture: Fixture) -> None:
    _tell(writer, fixture, _("you now have until %(deadline)s to play %(opponent)s."))


def tell_overdue(writer: LeagueWriter, fixture: Fixture) -> None:
    _tell(
        writer,
        fixture,
        _("your match with %(opponent)s is overdue. Settle its result, or ask the organiser."),
    )


def tell_forfeited(writer: LeagueWriter, fixture: Fixture, winner: Seat | None) -> None:
    if winner is None:
        _tell(writer, fixture, _("your match with %(opponent)s was not played in time, so you both forfeit."))
        return
    _tell(
        writer,
        fixture,
        _("your match with %(opponent)s was not played in time, and goes to you."),
        to=[winner],
    )
    lost = _("your match was not played in time, and goes to %(opponent)s.")
    _tell(writer, fixture, lost, to=[1 - winner])


def remind(writer: LeagueWriter, fixture: Fixture) -> None:
    if agreed := fixture.appointment:
        _tell(
            writer, fixture, _("you play %(opponent)s on %(time)s."), kind="reminder", time=agreed.starts_at
        )
    else:
        _tell(
            writer,
            fixture,
            _("your match with %(opponent)s needs a result by %(deadline)s."),
            kind="reminder",
        )


def _tell(
    writer: LeagueWriter,
    fixture: Fixture,
    sentence: str,
    *,
    to: Iterable[Seat] = SEATS,
    kind: str = "fixture",
    time: datetime | None = None,
) -> None:
    league, players, club_zone = writer.state, players_by_id(fixture.players), current_club().zone
    about = {"league": Text.objects.get(id=league.title.id), "round": fixture.round}
    texts = {}
    for seat in to:
        player, opponent = players[fixture.players[seat]], players[fixture.players[1 - seat]]
        with timezone.override(player.zone or club_zone):
            words = {
                "opponent": opponent,
                "deadline": moment(fixture.closes_at),
                "time": time and moment(time),
            }
        texts[player.id] = _("%(league)s, round %(round)s: %(news)s") % {**about, "news": sentence % words}
    url = reverse("fixture", args=[league.slug, fixture.id])
    notify(list(texts), kind, key=key_of(writer), text=texts, url=url)
