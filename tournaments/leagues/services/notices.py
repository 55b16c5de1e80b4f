"""What a league tells its players and organisers."""

from collections.abc import Iterable
from datetime import date, datetime

from django.urls import reverse
from django.utils import formats
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.notices.messages import Message, Names, message
from accounts.notices.services import notify
from games.engine import SEATS, Seat
from piquet_site.core.tags import moment
from tournaments.leagues.domain.fixtures import Fixture
from tournaments.leagues.domain.state import Season
from tournaments.services.notices import key_of

from .writer import LeagueWriter

# The keys of these tables are stored in notices, so none is ever renamed.
# `event` is the name of a ladder, or of a league with its round: “Town League, round 2”.
_OF_FIXTURE = {
    "opened": _("%(event)s: arrange to play %(opponent)s by %(deadline)s."),
    "challenged": _(
        "%(event)s: %(opponent)s has challenged you. Arrange to play by %(deadline)s, or you may lose your rung."
    ),
    "challenging": _("%(event)s: you have challenged %(opponent)s. Arrange to play by %(deadline)s."),
    "called-off": _("%(event)s: your challenge match with %(opponent)s is off."),
    "offer": _("%(event)s: %(opponent)s has offered to play. Accept, or offer other times."),
    "agreed": _("%(event)s: %(opponent)s has agreed to play on %(time)s."),
    "backed-out": _(
        "%(event)s: %(opponent)s cannot play on %(time)s after all. Agree another time by %(deadline)s."
    ),
    "begun-live": _("%(event)s: it is time to play %(opponent)s. Sit down now."),
    "begun-slow": _("%(event)s: your slow game with %(opponent)s is ready. Sit down to begin."),
    "begun-paper": _("%(event)s: when you have played %(opponent)s, report the result."),
    "missed": _("%(event)s: your match with %(opponent)s did not start. Agree another time by %(deadline)s."),
    "new-deadline": _("%(event)s: you now have until %(deadline)s to play %(opponent)s."),
    "new-rule": _(
        "%(event)s: the rule for a match that is not played in time has changed. "
        "See what it means for yours with %(opponent)s."
    ),
    "time-near": _("%(event)s: you play %(opponent)s on %(time)s."),
    "deadline-near": _("%(event)s: your match with %(opponent)s needs a result by %(deadline)s."),
    "overdue": _(
        "%(event)s: your match with %(opponent)s is overdue. Settle its result, or ask the organiser."
    ),
    "to-decide": _(
        "%(event)s: the match between %(player)s and %(opponent)s is overdue. "
        "Enter its result or a forfeit, or give them longer."
    ),
    "won-unplayed": _("%(event)s: your match with %(opponent)s is forfeited, and goes to you."),
    "lost-unplayed": _("%(event)s: your match is forfeited, and goes to %(opponent)s."),
    "both-unplayed": _("%(event)s: your match with %(opponent)s was not played, and neither of you scores."),
    "withdrawn": _("%(event)s: %(opponent)s has withdrawn, so you have no match to play."),
    "struck-out": _(
        "%(event)s: %(opponent)s withdrew before playing half of the season, "
        "so your match no longer counts in the table."
    ),
    "decided-early": _(
        "%(event)s: your match with %(opponent)s has its result, so you no longer meet on %(time)s."
    ),
    "cancelled": _("%(event)s: the division has been stopped, so your match with %(opponent)s is off."),
    "taken-back": _(
        "%(event)s: the round has been taken back, so your match with %(opponent)s is off. "
        "You will be told if it is on again."
    ),
    "time-taken-back": _(
        "%(event)s: the round has been taken back, so your match with %(opponent)s "
        "on %(time)s is off. You will be told if it is on again."
    ),
    "time-restored": _("%(event)s: your match with %(opponent)s is on again, on %(time)s as you agreed."),
}
_OF_PLACE = {
    "added": _("%(league)s: an organiser has given you a place in season %(season)s."),
    "removed": _("%(league)s: an organiser has taken you off the list for season %(season)s."),
    "withdrawn": _("%(league)s: an organiser has withdrawn you from season %(season)s."),
    "placed": _("%(league)s: you play in division %(level)s in season %(season)s, from %(day)s."),
}


@message("league.fixture", kind="fixture")
class FixtureNews(Message, frozen=True):
    news: str
    title: str
    #: 0 on a ladder.
    round: int
    player: str
    opponent: str
    deadline: datetime
    #: The agreed time, if there is one.
    time: datetime | None

    def word(self, names: Names) -> str:
        event = names[self.title]
        if self.round:
            event = _("%(league)s, round %(round)s") % {"league": event, "round": self.round}
        return _OF_FIXTURE[self.news] % {
            "event": event,
            "player": names[self.player],
            "opponent": names[self.opponent],
            "deadline": moment(self.deadline),
            "time": self.time and moment(self.time),
        }


@message("league.reminder", kind="reminder")
class Reminder(FixtureNews, frozen=True):
    pass


@message("league.place", kind="fixture")
class PlaceNews(Message, frozen=True):
    news: str
    title: str
    season: int
    level: int | None = None
    first_day: date | None = None

    def word(self, names: Names) -> str:
        return _OF_PLACE[self.news] % {
            "league": names[self.title],
            "season": self.season,
            "level": self.level,
            "day": self.first_day and formats.date_format(self.first_day, "SHORT_DAY_DATE_FORMAT"),
        }


def tell(
    writer: LeagueWriter, fixture: Fixture, news: str, *, to: Iterable[Seat] = SEATS, key: str = ""
) -> None:
    """Tell a fixture's players one of `_OF_FIXTURE`: once for the latest event, or for `key`."""
    notify(
        {fixture.players[seat]: _describe(writer, fixture, news, seat) for seat in to},
        key=key or f"{key_of(writer)}:{fixture.id}:{news}",
        url=reverse("fixture", args=[writer.state.slug, fixture.id]),
    )


def tell_opened(writer: LeagueWriter, fixture: Fixture) -> None:
    if (challenger := fixture.challenger) is None:
        tell(writer, fixture, "opened")
        return
    tell(writer, fixture, "challenged", to=[1 - challenger])
    if writer.actor != fixture.players[challenger]:
        tell(writer, fixture, "challenging", to=[challenger])


def tell_forfeited(writer: LeagueWriter, fixture: Fixture, winner: Seat | None) -> None:
    if winner is None:
        tell(writer, fixture, "both-unplayed")
    else:
        tell(writer, fixture, "won-unplayed", to=[winner])
        tell(writer, fixture, "lost-unplayed", to=[1 - winner])


def tell_overdue(writer: LeagueWriter, fixture: Fixture) -> None:
    """Tell the players, and the organisers, for whom the fixture now waits."""
    tell(writer, fixture, "overdue")
    news = _describe(writer, fixture, "to-decide", 0)
    notify(
        dict.fromkeys(User.objects.list_organisers(), news),
        key=key_of(writer),
        url=reverse("admin:league-extend", args=[writer.state.id, fixture.id]),
    )


def tell_of_place(writer: LeagueWriter, player_id: str, news: str, season: int) -> None:
    """Tell a player what an organiser has done with their place."""
    league = writer.state
    notify(
        {player_id: PlaceNews(news, league.title.id, season)},
        key=f"{key_of(writer)}:{news}",
        url=reverse("league", args=[league.slug]),
    )


def tell_placed(writer: LeagueWriter, season: Season) -> None:
    league = writer.state
    placed = {
        player: PlaceNews("placed", league.title.id, season.number, level, season.first_day)
        for level, division in enumerate(season.divisions, 1)
        for player in division.players
    }
    notify(placed, key=key_of(writer), url=reverse("season", args=[league.slug, season.number]))


def _describe(writer: LeagueWriter, fixture: Fixture, news: str, seat: Seat) -> FixtureNews:
    kind = Reminder if news in ("time-near", "deadline-near") else FixtureNews
    player, opponent = fixture.players[seat], fixture.players[1 - seat]
    title, number = writer.state.title.id, 0 if writer.state.is_ladder else fixture.round
    return kind(news, title, number, player, opponent, fixture.closes_at, fixture.starts_at)
