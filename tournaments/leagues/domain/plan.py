"""How a league is run."""

from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import Literal

from games.domain.terms import Terms, TimeControl
from games.eventlog.events import Value
from tournaments.domain.plan import Plan
from tournaments.domain.schedule import set_time_of
from tournaments.domain.state import Round, TournamentState
from tournaments.formats.round_robin import DOUBLE_ROUND_ROBIN, ROUND_ROBIN
from tournaments.pairing import count_all_play_all
from tournaments.standings import SeasonMethod, TieBreak

#: An unplayed fixture goes to the only player who "offered", is lost by "both", or waits for the "organiser".
#: See `schedule.waits_for_organiser` for the exceptions.
OverdueRule = Literal["offered", "both", "organiser"]

#: A window ends at 23:59, which nobody misreads as they do midnight.
LAST_MINUTE = timedelta(minutes=1)
LARGEST_DIVISION = 24
#: These take effect at once. The rest of a changed plan waits for the next season.
CHANGEABLE_IN_SEASON = ("overdue", "method", "best", "min_nights")


class LeaguePlan(Value, frozen=True, kw_only=True):
    #: A "ladder" is no league to its users. It is the stream in which a ladder's challenges are arranged.
    kind: Literal["divisions", "nights", "ladder"] = "divisions"

    #: The clock is that of a match at an agreed time.
    terms: Terms = Terms(clock=TimeControl(15 * 60, 10))
    games: int = 1
    rated: bool = True
    #: Each pair meets twice.
    double: bool = False
    #: The most players in a division, unless the organiser asks for fewer divisions.
    division_size: int = 6
    #: How many go up from each division, and down.
    promoted: int = 1
    window_days: int = 14
    overdue: OverdueRule = "offered"

    method: SeasonMethod = SeasonMethod.TOTAL
    best: int = 3
    min_nights: int = 1


def plan_division(plan: LeaguePlan, size: int, first_day: date, zone: tzinfo) -> Plan:
    """Plan a division. Its rounds open at midnight in the club's zone, also across a change to summer time."""
    rounds = count_all_play_all(size) * (2 if plan.double else 1)
    days = (first_day + timedelta(days=plan.window_days * passed) for passed in range(rounds + 1))
    first, *later, end = (datetime.combine(day, time(), zone).astimezone(UTC) for day in days)
    return Plan(
        format=(DOUBLE_ROUND_ROBIN if plan.double else ROUND_ROBIN).key,
        terms=plan.terms,
        games=plan.games,
        rated=plan.rated,
        pace="times",
        starts_at=first,
        round_times=tuple(later),
        ends_at=end - LAST_MINUTE,
        tie_breaks=(TieBreak.HEAD_TO_HEAD, TieBreak.SONNEBORN_BERGER, TieBreak.MARGIN),
        by_arrangement=True,
    )


def plan_challenges(ladder: Plan) -> LeaguePlan:
    """Plan how a ladder's challenges are arranged."""
    return LeaguePlan(
        kind="ladder",
        terms=ladder.terms,
        games=ladder.games,
        rated=ladder.rated,
        window_days=ladder.challenge_days,
    )


def name_ladder(tournament_id: str) -> str:
    """Give the slug of a ladder's league stream. Its id is the tournament's."""
    return f"ladder-{tournament_id}"


def find_window_end(t: TournamentState, its_round: Round, plan: LeaguePlan) -> datetime:
    """Give a round's announced deadline; or, if it opened over a day late, a whole window from its opening."""
    whole = its_round.published_at + timedelta(days=plan.window_days)
    if not t.plan.has_rounds:
        return whole
    following = set_time_of(t, its_round.number + 1)
    announced = following - LAST_MINUTE if following else t.plan.ends_at
    return announced if announced and whole - announced <= timedelta(days=1, hours=2) else whole
