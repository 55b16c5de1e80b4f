"""Working out how a past event was run: its format and settings, its groups or teams, and any bracket."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from math import comb

import msgspec
from msgspec.structs import replace

from games.domain.terms import Terms
from piquet_site.core.translatable import gettext_noop
from tournaments.domain.plan import Plan
from tournaments.domain.teams import MOST_BOARDS, as_teams
from tournaments.formats import DEFAULT_FORMAT, FORMATS
from tournaments.standings import Scheme, TieBreak

from .brackets import find_bracket
from .sheets import Outcome, Problem
from .sheets.past_events import Meeting, PastEvent
from .sheets.problems import refuse

#: The parts of a plan that decide a table, and so travel with an export.
_EXPORTED = (
    *("format", "playoff", "third_place", "terms", "games", "best_of", "rated"),
    *("scheme", "tie_breaks", "margin_cap", "given_defeat"),
    *("groups", "qualify", "fill_bracket", "ranking", "least_games", "reach", "team_boards"),
)
_NO_BRACKET = gettext_noop(
    "The matches of %(event)s do not make a regular bracket, so it is ranked as a table."
)


class Settings(msgspec.Struct, frozen=True, omit_defaults=True):
    """An export's `settings` cell."""

    plan: dict[str, object]
    strict_forfeits: bool = True
    ended_early: bool = False


@dataclass(frozen=True)
class Wishes:
    """What the user has said of the file's events. Whatever is empty comes from the file."""

    format: str = ""
    rule_set: str = ""
    rated: bool = True
    #: For a win and a draw, in hundredths.
    points: tuple[int, int] | None = None
    tie_breaks: tuple[TieBreak, ...] | None = None


@dataclass
class PlannedRound:
    meetings: list[Meeting]
    #: In a bracket, each meeting's slot.
    slots: Sequence[str] = ()
    seeds: tuple[str, ...] = ()


@dataclass
class PlannedEvent:
    """Players and teams are known by their names in the file."""

    past: PastEvent
    plan: Plan
    settings: Settings
    rounds: list[PlannedRound]
    groups: dict[str, list[str]] = field(default_factory=dict)
    squads: dict[str, list[str]] = field(default_factory=dict)
    notes: list[Problem] = field(default_factory=list)

    @property
    def entrants(self) -> list[str]:
        """In the file's order."""
        rows = sorted(self.past.rows, key=lambda row: row.row)
        return list(dict.fromkeys(side for row in rows for side in row.sides if side))


def write_settings(plan: Plan, *, strict_forfeits: bool, ended_early: bool) -> str:
    plan, usual = replace(plan, terms=replace(plan.terms, clock=None)), Plan()
    if plan.duplicate:
        plan = replace(plan, given_defeat=plan.heavy_defeat)
    given = {name: value for name in _EXPORTED if (value := getattr(plan, name)) != getattr(usual, name)}
    return msgspec.json.encode(
        Settings({"format": plan.format} | given, strict_forfeits, ended_early)
    ).decode()


def plan_event(past: PastEvent, wishes: Wishes) -> PlannedEvent:
    """Raises `SheetError` if the event cannot have been played as it is said to have been."""
    plan, settings = _read_settings(past)
    meetings = [meeting for each in past.rounds for meeting in each if meeting[0].sides[1]]
    if not past.settings and any(row.teams for row in past.rows):
        if (boards := max(map(len, meetings))) > MOST_BOARDS:
            raise refuse(gettext_noop("A team match has at most %(limit)s boards."), limit=MOST_BOARDS)
        plan = as_teams(plan, boards)
    elif not past.settings:
        plan = replace(
            plan, games=min((len(meeting) for meeting in meetings if meeting[0].scores), default=1)
        )
    plan = _apply(
        plan, wishes, wishes.format or (plan.format if past.settings else _guess_format(past, plan))
    )
    event = PlannedEvent(past, plan, settings, [PlannedRound(each) for each in past.rounds])
    stage = FORMATS[plan.format].stage
    if not stage.has_rounds:
        if plan.team_boards or any(row.outcome is not Outcome.REST and not row.second for row in past.rows):
            raise refuse(
                gettext_noop("%(event)s has teams or byes, which this format has not."), event=past.name
            )
        in_order = sorted(meetings, key=lambda meeting: (meeting[0].round, meeting[0].row))
        event.rounds, event.plan = [PlannedRound([each]) for each in in_order], replace(plan, imported=False)
        return event
    # Named rounds make a playoff only after others.
    _add_bracket(event, len(past.rounds) if stage.is_bracket else past.bracket_rounds % len(past.rounds))
    if stage.has_groups:
        _add_groups(event)
    if plan.team_boards:
        _add_squads(event)
    return event


def _read_settings(past: PastEvent) -> tuple[Plan, Settings]:
    try:
        settings = msgspec.json.decode(past.settings, type=Settings) if past.settings else Settings({})
        return msgspec.convert({k: v for k, v in settings.plan.items() if k in _EXPORTED}, Plan), settings
    except msgspec.DecodeError as error:
        message = gettext_noop(
            "The settings of %(event)s cannot be read. Export it again, or leave that column out."
        )
        raise refuse(message, event=past.name) from error


def _apply(plan: Plan, wishes: Wishes, key: str) -> Plan:
    if wishes.rule_set and wishes.rule_set != plan.terms.rule_set:
        plan = replace(plan, terms=Terms(wishes.rule_set))
    if wishes.points:
        plan = replace(plan, scheme=Scheme(*wishes.points, *wishes.points))
    tie_breaks = plan.tie_breaks if wishes.tie_breaks is None else wishes.tie_breaks
    rated = plan.rated and wishes.rated
    return replace(
        plan, format=key, tie_breaks=tie_breaks, rated=rated, venue="paper", pace="manual", imported=True
    )


def _guess_format(past: PastEvent, plan: Plan) -> str:
    """Take the first format that can do what the rows show. Rounds alone are taken for a Swiss."""

    def first_that(**abilities: object) -> str:
        able = (
            key
            for key, each in FORMATS.items()
            if all(getattr(each.stage, k) == v for k, v in abilities.items())
        )
        return next(able, DEFAULT_FORMAT)

    rows = past.rows
    pairs = Counter(frozenset(m[0].sides) for each in past.rounds for m in each if m[0].sides[1])
    size = len(set().union(*pairs))
    if any(row.group for row in rows):
        return first_that(has_groups=True)
    if past.shape == "grid":
        return first_that(cycles=min(max(pairs.values()), 2), has_groups=False)
    is_named = past.bracket_rounds == len(past.rounds)
    if (
        past.shape == "games"
        and (size > 3 or is_named)
        and pairs.total() <= size
        and find_bracket(past.rounds, plan)
    ):
        return first_that(is_bracket=True)
    if past.has_rounds or plan.team_boards or not all(row.second for row in rows):
        return DEFAULT_FORMAT
    if size > 2 and pairs.total() == len(pairs) == comb(size, 2):
        return first_that(cycles=1, has_groups=False)
    return first_that(pairs_free_players=True)


def _add_bracket(event: PlannedEvent, length: int) -> None:
    """Make a bracket of the last rounds: all of a knockout's, or those of a playoff."""
    past, plan = event.past, event.plan
    stage, start = FORMATS[plan.format].stage, len(past.rounds) - length
    is_possible = length and (stage.is_bracket or stage.allows_playoff or stage.has_groups)
    if not (fitted := find_bracket(past.rounds[start:], plan) if is_possible else None):
        if length:
            event.notes.append(Problem(_NO_BRACKET, {"event": past.name}))
        event.plan = replace(
            plan, rounds=len(past.rounds), playoff=0, qualify=0 if stage.has_groups else plan.qualify
        )
        return
    bracket, plan = fitted
    meetings = [meeting for each in past.rounds[start:] for meeting in each if meeting[0].sides[1]]
    event.rounds[start:] = [
        PlannedRound([meetings[n] for n in each], [*each.values()]) for each in bracket.rounds
    ]
    event.rounds[start].seeds = bracket.seeds
    playoff = len(bracket.seeds) if start else 0
    event.plan = replace(plan, rounds=start or len(bracket.rounds), playoff=playoff, given_bracket=not start)


def _add_groups(event: PlannedEvent) -> None:
    group_of: dict[str, str] = {}
    for row in (
        row for each in event.rounds if not each.slots for meeting in each.meetings for row in meeting
    ):
        for side in filter(None, row.sides):
            if not (row.group or side in group_of):
                raise refuse(gettext_noop("%(name)s has no group in row %(row)s."), name=side, row=row.row)
            if group_of.setdefault(side, row.group) != (row.group or group_of[side]):
                raise refuse(
                    gettext_noop("%(name)s is in a second group in row %(row)s."), name=side, row=row.row
                )
        if row.sides[1] and group_of[row.sides[0]] != group_of[row.sides[1]]:
            raise refuse(gettext_noop("Row %(row)s is between two groups, and in no bracket."), row=row.row)
    for side, group in sorted(group_of.items(), key=lambda each: (len(each[1]), each[1])):
        event.groups.setdefault(group, []).append(side)
    through, count = sum(len(each.seeds) for each in event.rounds), len(event.groups)
    event.plan = replace(
        event.plan, groups=count, qualify=through // count, fill_bracket=bool(through % count)
    )
    if bool(through) != bool(event.plan.playoff):
        raise refuse(
            gettext_noop("The knockout of %(event)s has fewer players than there are groups."),
            event=event.past.name,
        )


def _add_squads(event: PlannedEvent) -> None:
    boards: defaultdict[str, dict[str, int]] = defaultdict(dict)
    team_of: dict[str, str] = {}
    for meeting in (meeting for each in event.rounds for meeting in each.meetings):
        seated: set[str] = set()
        for board, row in enumerate(meeting):
            for team, player in zip(row.sides, (row.first, row.second), strict=True):
                if player and team_of.setdefault(player, team) != team:
                    raise refuse(
                        gettext_noop("%(name)s is in a second team in row %(row)s."), name=player, row=row.row
                    )
                if player in seated and board < event.plan.team_boards:
                    message = gettext_noop("%(name)s has a second board of one match in row %(row)s.")
                    raise refuse(message, name=player, row=row.row)
                if player:
                    seated.add(player)
                    boards[team].setdefault(player, board)
    event.squads = {team: sorted(boards[team], key=boards[team].__getitem__) for team in event.entrants}
