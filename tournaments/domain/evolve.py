"""What each event does to a tournament."""

from datetime import datetime, timedelta
from typing import Any

from msgspec.structs import replace

from games.domain.shuffle import commitment
from games.eventlog.events import Event, Recorded
from games.eventlog.streams import StreamType

from . import events as e
from .duplicate import rescored
from .evolve_attendance import apply_to_attendance, follow_attendance
from .evolve_teams import apply_to_team, without_team, without_unplayed
from .frozen import FrozenDict
from .ladder import apply_to_ladder, follow_ladder
from .matches import MatchGame
from .prizes import PrizesSet, TagNoted
from .seating import by_table, sealed, seated, unseated, with_match, with_round, without_forfeit
from .sections import SectionSet
from .state import Draft, Entry, Round, TournamentState
from .team_events import LinedUp, TeamForfeited, TeamForfeitLifted, TeamSet

T = TournamentState
# After any of these the next round might be paired differently.
_AFFECT_PAIRING = (
    e.PlanChanged,
    e.Entered,
    e.Withdrew,
    e.EntryRemoved,
    e.SeatingNoted,
    e.ByeRequested,
    e.KeptApart,
    e.ResultTakenIn,
    e.Forfeited,
    e.ForfeitLifted,
    e.BracketReseated,
    e.BracketUpheld,
    e.TieSettled,
    e.GroupsArranged,
    TeamSet,
    LinedUp,
    TeamForfeited,
    TeamForfeitLifted,
)


def begin(recorded: Recorded) -> T:
    created, at = recorded.event, recorded.at
    if not isinstance(created, e.Created):
        raise ValueError("a tournament must begin by being created")
    names = (recorded.stream_id, created.slug, created.title, created.parent)
    return T(*names, created.plan, at, at, at, created.strict_forfeits)


def evolve(t: T, recorded: Recorded) -> T:
    event, at = recorded.event, recorded.at
    # Each of these gives None for an event on another subject.
    after = (
        _apply_to_match(t, event, at)
        or _apply_to_entry(t, event)
        or _apply_to_round(t, event, at)
        or _apply_to_tournament(t, event, at)
        or _apply_to_bracket(t, event, at)
        or apply_to_team(t, event, at)
        or apply_to_attendance(t, event, at)
        or apply_to_ladder(t, event, at)
    )
    if after is None:
        raise ValueError(f"{event.type} does not belong in a tournament")
    if not after.plan.has_rounds:
        after = follow_attendance(t, after, event, at)
        after = follow_ladder(t, after, event, at) if after.plan.stage.takes_challenges else after
    if isinstance(event, _AFFECT_PAIRING):
        return replace(after, changed_at=at, draft=after.draft and replace(after.draft, outdated=True))
    return after


def _apply_to_tournament(t: T, event: Event, at: datetime) -> T | None:
    match event:
        case e.Renamed():
            return replace(t, title=event.title)
        case e.Described():
            return replace(t, details=event)
        case e.PlanChanged():
            moved = (event.plan.starts_at, event.plan.round_times) != (t.plan.starts_at, t.plan.round_times)
            arranged = t.arranged_groups if event.plan.groups == t.plan.groups else ()
            return replace(
                t, plan=event.plan, reminded_of=0 if moved else t.reminded_of, arranged_groups=arranged
            )
        case SectionSet():
            return replace(t, section=event.section)
        case PrizesSet():
            return replace(t, prizes=event.prizes)
        case TagNoted(tag=tag):
            return replace(t, noted_tags=t.noted_tags | {tag: t.noted_tags.get(tag, {}) | event.held})
        case e.DirectorsNamed():
            return replace(t, directors=event.players)
        case e.Paused() | e.Resumed():
            return replace(t, paused=isinstance(event, e.Paused), changed_at=at)
        case e.Cancelled():
            return replace(t, cancelled=True, draft=None)
        case e.Removed():
            return replace(t, cancelled=True, removed=True, draft=None)
        case e.EndedEarly():
            unplayed = set(event.unplayed)
            rounds = (
                replace(each, matches=by_table(m for m in each.matches.values() if m.key not in unplayed))
                for each in t.rounds
            )
            left = tuple(without_unplayed(t, sealed(each)) for each in rounds)
            return replace(t, ended_early=True, draft=None, rounds=left)
        case e.Finished():
            return replace(t, finished_at=at, draft=None, rounds=tuple(map(sealed, t.rounds)))
        case e.Reopened():
            return replace(t, finished_at=None)
    return None


def _apply_to_entry(t: T, event: Event) -> T | None:
    match event:
        case e.Entered(player=player, waiting=waiting):
            entry = t.entries.get(player) or Entry(player, event.rating, "in", lot=event.lot)
            entries = t.entries.without(player) if waiting else t.entries  # To the back of the queue.
            entry = replace(entry, status="waiting" if waiting else "in")
            return replace(t, entries=entries | {player: entry})
        case e.Withdrew():
            return _with_entry(t, event.player, status="withdrawn", byes={}, erased=event.erased)
        case e.EntryRemoved():
            apart = frozenset(pair for pair in t.apart if event.player not in pair)
            draft = None if t.draft and event.player in t.draft.sheet.players else t.draft
            t = without_team(t, event.player)
            return replace(t, entries=t.entries.without(event.player), apart=apart, draft=draft)
        case e.SeatingNoted():
            return _with_entry(t, event.player, seating=event.seating)
        case e.ByeRequested():
            byes = t.entries[event.player].byes | {event.round: event.kind}
            return _with_entry(t, event.player, byes={number: kind for number, kind in byes.items() if kind})
        case e.KeptApart():
            return replace(t, apart=t.apart | {event.players} if event.apart else t.apart - {event.players})
    return None


def _apply_to_round(t: T, event: Event, at: datetime) -> T | None:
    match event:
        case e.Reminded():
            return replace(t, reminded_of=event.round)
        case e.RoundDrafted():
            return replace(t, draft=Draft(event.sheet, event.by_hand))
        case e.RoundPublished():
            return replace(_published(t, event.sheet, at), era=event.era)
        case e.RoundChanged(sheet=sheet):
            last = t.rounds[-1]
            kept = unseated(last, (table.number for table in last.sheet.tables if table not in sheet.tables))
            fresh = (table for table in sheet.tables if table not in last.sheet.tables)
            return with_round(t, seated(t, replace(kept, sheet=sheet), fresh))
        case e.RoundSetAside():
            return replace(t, rounds=t.rounds[:-1], draft=None, open_rounds=t.open_rounds - {event.round})
        case e.RoundTakenBack():
            return replace(t, rounds=t.rounds[:-1], draft=Draft(t.rounds[-1].sheet, by_hand=True))
        case e.BoardsCommitted():
            return with_round(t, replace(t.rounds[event.round - 1], board_set=event.hash))
        case e.BoardsReleased():
            its_round = t.rounds[event.round - 1]
            if commitment(event.seed) != its_round.board_set:
                raise ValueError("the seed is not the one that was committed to")
            return with_round(t, rescored(replace(sealed(its_round), boards_seed=event.seed), t.plan))
        case e.DowntimeCredited():
            return _shift_clocks(t, event.ms, at)
        case e.ClockSetBack():
            t = _shift_clocks(t, event.round_ms, at)
            result_at = t.result_at + timedelta(milliseconds=event.break_ms)
            return replace(t, era=event.era, result_at=result_at, changed_at=min(t.changed_at, at))
        case e.TimeCalled():
            return with_round(t, replace(sealed(t.rounds[event.round - 1]), time_called=True))
    return None


def _apply_to_match(t: T, event: Event, at: datetime) -> T | None:
    match event:
        case e.GameMade():
            games = t.rounds[event.round - 1].matches[event.table].games
            t = replace(t, game_places=t.game_places | {event.game: (event.round, event.table)})
            return with_match(t, (event.round, event.table), games=(*games, MatchGame(event.game)))
        case e.ResultTakenIn():
            if (match := t.match_of_game(event.game)) is None:
                raise ValueError("the game is not one of this tournament's")
            taken = MatchGame(event.game, event.outcome, event.closing_sequence)
            games = tuple(taken if game.id == event.game else game for game in match.games)
            # Correcting an old result does not put off the next round.
            return with_match(t if t.result_of(match) else replace(t, result_at=at), match.key, games=games)
        case e.MatchBegun():
            return with_match(t, (event.round, event.table), arranged=event, paper=event.paper)
        case e.MatchPutOff():
            return with_match(t, (event.round, event.table), arranged=None, games=(), sealed=False)
        case e.Forfeited():
            return with_match(replace(t, result_at=at), (event.round, event.table), forfeit=event)
        case e.ForfeitLifted():
            return without_forfeit(t, (event.round, event.table), resumes=event.resumes)
    return None


def _apply_to_bracket(t: T, event: Event, at: datetime) -> T | None:
    match event:
        case e.BracketReseated():
            t = _with_cut(_reseeded(t, event.seeds)) if event.seeds else t
            for change in event.changes:
                t = _reseated(t, change, at)
            return replace(t, advanced=_winners(t))
        case e.BracketUpheld():
            t, now = _with_cut(t), _winners(t)
            changed = {slot: was for slot, was in t.advanced.items() if now.get(slot, was) != was}
            return replace(t, upheld=t.upheld | changed, passed_over=(*t.passed_over, *event.passed_over))
        case e.TieSettled():
            return replace(t, tie_rulings=(*t.tie_rulings, event))
        case e.GroupsArranged():
            return replace(t, arranged_groups=event.groups)
        case e.GroupsNamed():
            return replace(t, group_names=event.names)
    return None


def _published(t: T, sheet: e.Sheet, at: datetime) -> T:
    earlier = t.rounds
    if sheet.round != len(earlier) + 1:
        raise ValueError(f"round {sheet.round} is out of order")
    if earlier and not t.plan.by_arrangement:
        earlier = (*earlier[:-1], sealed(earlier[-1]))
    if sheet.tables and sheet.tables[0].slot:
        if sheet.seeds:
            cut_from = (t.plan, list(earlier), sheet.seeds)
            t = replace(t, entries_at_bracket=t.entries, cut_from=cut_from, passed_over=(), upheld={})
        t = replace(t, advanced=_winners(t))
    published = seated(t, Round(sheet, FrozenDict(), at, at, at), sheet.tables)
    return replace(t, rounds=(*earlier, published), draft=None, result_at=at)


def _shift_clocks(t: T, ms: int, at: datetime) -> T:
    for each in [*t.timed_rounds, t.rounds[-1]]:
        later = each.clock_from + timedelta(milliseconds=ms)
        t = with_round(t, replace(each, clock_from=later, credited_until=at))
    return t


def _reseated(t: T, change: e.Reseating, at: datetime) -> T:
    old = t.rounds[change.round - 1].meetings[change.table]
    its_round = unseated(t.rounds[change.round - 1], [change.table])
    if change.players:
        its_round = seated(t, its_round, [e.Table(change.table, change.players, old.paper, old.slot)])
        # The new match gets a whole round's time.
        its_round = replace(its_round, clock_from=at, credited_until=at, time_called=False)
    t = with_round(t, its_round)
    return replace(t, upheld={slot: player for slot, player in t.upheld.items() if slot != old.slot})


def _reseeded(t: T, seeds: tuple[str, ...]) -> T:
    first = next(each for each in t.rounds if each.in_bracket)
    now = dict(zip(first.sheet.seeds, seeds, strict=True))
    resting = {now[player]: why for player, why in first.sheet.sit_outs.items()}
    if set(seeds) != set(first.sheet.seeds):  # A ruling on who is in outlasts a change of their order.
        t = replace(t, passed_over=())
    return with_round(t, replace(first, sheet=replace(first.sheet, seeds=seeds, sit_outs=resting)))


def _with_cut(t: T) -> T:
    return replace(t, cut_from=(t.plan, t.table_rounds, t.bracket_seeds))


def _winners(t: T) -> dict[str, str | None]:
    return {
        match.slot: t.winner_of(match) for match in t.meetings if match.slot and t.result_of(match)
    } | t.upheld


def _with_entry(t: T, player: str, **changes: Any) -> T:
    return replace(t, entries=t.entries | {player: replace(t.entries[player], **changes)})


TOURNAMENT = StreamType("tournament", begin, evolve)
