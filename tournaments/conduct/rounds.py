"""The organiser's hand in a round: drafting, changing, publishing and taking it back."""

from django.utils.translation import gettext as _
from msgspec.structs import replace

from accounts.models import User
from accounts.players.services import players_by_id
from games.play.terms import TimeControl
from piquet_base.errors import Conflict, NotFound, Refusal

from . import agenda, draw, games
from . import events as e
from .flow import TournamentWriter, direct, end_round, publish
from .matches import Match
from .organising import keep_reason, require_hands
from .state import TournamentState
from .words import describe_faults, describe_hindrance


def start_round(tournament_id: str, round_number: int, *, by: User | None) -> None:
    """Publish a round: its draft if it has one, else a fresh pairing. If it is out already, do nothing."""
    with direct(tournament_id, by) as writer:
        t = writer.state
        if round_number <= len(t.rounds):
            return
        _require_ready(t, round_number)
        fresh = t.draft is None or (t.draft.outdated and not t.draft.by_hand)
        publish(writer, draw.draw_round(t) if fresh else _fitting_draft(t), actor=writer.actor)


def draft_round(
    tournament_id: str, round_number: int, *, by: User | None, bye: str = "", reason: str = ""
) -> None:
    """Pair a round for looking over, dropping any earlier draft. In a Swiss, `bye` names who gets the bye."""
    with direct(tournament_id, by) as writer:
        t = writer.state
        _require_ready(t, round_number)
        if not bye:
            writer.append(e.RoundDrafted(draw.draw_round(t)))
            return
        field = draw.swiss_field(t) if draw.is_swiss_round(t) else []
        if bye not in field or len(field) % 2 == 0:
            raise Conflict("no-bye", _("That player cannot have the bye in this round."))
        _redraft(writer, draw.draw_round(t, bye=bye), reason, by)


def swap_players(tournament_id: str, first: str, second: str, *, by: User | None, reason: str = "") -> None:
    """Exchange two players' places in a Swiss draft, the bye among them. A new fault needs a reason."""
    with direct(tournament_id, by) as writer:
        t, other = writer.state, {first: second, second: first}
        sheet = _fitting_draft(t)
        if not draw.is_swiss_round(t):
            raise Conflict("fixed-pairings", _("This round's pairings are laid down by the format."))
        if first == second or not other.keys() <= set(draw.swiss_field(t)):
            raise Refusal("bad-swap", _("Choose two different players from this round."))
        tables = []
        for table in sheet.tables:
            pair = (
                other.get(table.players[0], table.players[0]),
                other.get(table.players[1], table.players[1]),
            )
            tables.append(
                table if pair == table.players else e.Table(table.number, pair, draw.is_on_paper(t, pair))
            )
        sit_outs = {other.get(player, player): why for player, why in sheet.sit_outs.items()}
        _redraft(writer, replace(sheet, tables=tuple(tables), sit_outs=sit_outs), reason, by)


def set_table_venue(tournament_id: str, table_number: int, paper: bool, *, by: User | None) -> None:
    """Have one table of the draft play on paper, or online."""
    with direct(tournament_id, by) as writer:
        sheet = _fitting_draft(writer.state)
        if writer.state.plan.duplicate:
            raise Conflict("duplicate", _("Every table of a duplicate round plays online."))
        pair = next((table.players for table in sheet.tables if table.number == table_number), None)
        if not pair:
            raise NotFound("no-such-match", _("There is no such table in this round."))
        if paper:
            require_hands(players_by_id(pair).values())
        tables = tuple(
            replace(table, paper=paper) if table.number == table_number else table for table in sheet.tables
        )
        writer.append(e.RoundDrafted(replace(sheet, tables=tables), by_hand=True))


def take_back_round(tournament_id: str, round_number: int, *, by: User | None) -> None:
    """Make the last round a draft again, if nobody has begun it."""
    with direct(tournament_id, by) as writer:
        t = writer.state
        if not t.rounds or round_number != len(t.rounds):
            raise Conflict("not-last-round", _("Only the latest round can be taken back."))
        if games.have_begun(t.rounds[-1].matches.values()):
            raise Conflict("round-begun", _("Play has begun in this round, so it cannot be taken back."))
        games.call_off_games(t.rounds[-1].matches.values(), actor=writer.actor)
        writer.append(e.RoundTakenBack(round_number))


def call_time(tournament_id: str, round_number: int, *, by: User | None) -> None:
    with direct(tournament_id, by) as writer:
        t = writer.state
        if t.status != "running" or round_number != len(t.rounds):
            raise Conflict("not-last-round", _("Time can be called only in the round being played."))
        if not t.rounds[-1].time_called:
            end_round(writer, actor=writer.actor)


def begin_match(
    tournament_id: str,
    round_number: int,
    table: int,
    *,
    paper: bool,
    clock: TimeControl | None = None,
    appear_within: int | None = None,
) -> Match:
    """Start a match that waited to be arranged. The league that calls this has checked who is asking."""
    with direct(tournament_id, None) as writer:
        match = find_match(writer.state, round_number, table)
        if writer.state.result_of(match):
            raise Conflict("has-result", _("This match has its result."))
        if not match.open_game:
            writer.append(e.MatchBegun(round_number, table, paper, clock, appear_within))
    return find_match(writer.state, round_number, table)


def find_match(t: TournamentState, round_number: int, table: int) -> Match:
    if match := t.match_at(round_number, table):
        return match
    raise NotFound("no-such-match", _("There is no such table in this round."))


def _require_ready(t: TournamentState, round_number: int) -> None:
    if hindrance := agenda.find_hindrance(t):
        raise Conflict(
            "over" if hindrance == "over" else f"not-ready-{hindrance}", describe_hindrance(t, hindrance)
        )
    if round_number != len(t.rounds) + 1:
        raise Conflict("not-next-round", _("Round %d is the next to be paired.") % (len(t.rounds) + 1))


def _fitting_draft(t: TournamentState) -> e.Sheet:
    if t.draft is None:
        raise Conflict("no-draft", _("There is no draft. Pair the round first."))
    _require_ready(t, t.draft.sheet.round)
    if not draw.still_fits(t, t.draft.sheet):
        raise Conflict("stale-draft", _("The players have changed since this draft was made. Pair it again."))
    return t.draft.sheet


def _redraft(writer: TournamentWriter, sheet: e.Sheet, reason: str, by: User | None) -> None:
    t = writer.state
    known = {(f.kind, frozenset(f.players)) for f in draw.find_faults(t, t.draft.sheet)} if t.draft else set()
    faults = [f for f in draw.find_faults(t, sheet) if (f.kind, frozenset(f.players)) not in known]
    if faults and not reason.strip():
        warning = " ".join([*describe_faults(faults), _("To do it anyway, give a reason.")])
        raise Refusal("needs-reason", warning)
    writer.append(
        e.RoundDrafted(sheet, by_hand=True, reason=keep_reason(reason, by) if reason.strip() else None)
    )
