"""What each event does to a tournament."""

from collections.abc import Iterable
from datetime import timedelta
from functools import singledispatch
from typing import Any

from msgspec.structs import replace

from games.domain.shuffle import commitment
from games.eventlog.events import Event, Recorded
from games.eventlog.streams import StreamType

from . import events as e
from .duplicate import rescored
from .frozen import FrozenDict
from .matches import Match, MatchGame
from .state import Draft, Entry, Round, TournamentState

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
)


def begin(recorded: Recorded) -> T:
    created, at = recorded.event, recorded.at
    if not isinstance(created, e.Created):
        raise ValueError("a tournament must begin by being created")
    return T(
        recorded.stream_id,
        created.slug,
        created.title,
        created.parent,
        created.plan,
        at,
        at,
        at,
        created.strict_forfeits,
    )


def evolve(t: T, recorded: Recorded) -> T:
    t = _apply(recorded.event, t, recorded)
    if isinstance(recorded.event, _AFFECT_PAIRING):
        t = replace(t, changed_at=recorded.at, draft=t.draft and replace(t.draft, outdated=True))
    return t


@singledispatch
def _apply(event: Event, t: T, recorded: Recorded) -> T:
    raise ValueError(f"{event.type} does not belong in a tournament")


@_apply.register
def _renamed(event: e.Renamed, t: T, recorded: Recorded) -> T:
    return replace(t, title=event.title)


@_apply.register
def _plan_changed(event: e.PlanChanged, t: T, recorded: Recorded) -> T:
    moved = (event.plan.starts_at, event.plan.round_times) != (t.plan.starts_at, t.plan.round_times)
    return replace(t, plan=event.plan, reminded_of=0 if moved else t.reminded_of)


@_apply.register
def _directors_named(event: e.DirectorsNamed, t: T, recorded: Recorded) -> T:
    return replace(t, directors=event.players)


@_apply.register
def _paused_or_resumed(event: e.Paused | e.Resumed, t: T, recorded: Recorded) -> T:
    return replace(t, paused=isinstance(event, e.Paused), changed_at=recorded.at)


@_apply.register
def _cancelled(event: e.Cancelled, t: T, recorded: Recorded) -> T:
    return replace(t, cancelled=True, draft=None)


@_apply.register
def _removed(event: e.Removed, t: T, recorded: Recorded) -> T:
    return replace(t, cancelled=True, removed=True, draft=None)


@_apply.register
def _ended_early(event: e.EndedEarly, t: T, recorded: Recorded) -> T:
    unplayed = set(event.unplayed)
    rounds = (
        replace(each, matches=_by_table(m for m in each.matches.values() if m.key not in unplayed))
        for each in t.rounds
    )
    return replace(t, ended_early=True, draft=None, rounds=tuple(map(_sealed, rounds)))


@_apply.register
def _finished(event: e.Finished, t: T, recorded: Recorded) -> T:
    return replace(t, finished_at=recorded.at, draft=None, rounds=tuple(map(_sealed, t.rounds)))


@_apply.register
def _reopened(event: e.Reopened, t: T, recorded: Recorded) -> T:
    return replace(t, finished_at=None)


@_apply.register
def _entered(event: e.Entered, t: T, recorded: Recorded) -> T:
    entry = t.entries.get(event.player) or Entry(event.player, event.rating, "in", lot=event.lot)
    entries = t.entries.without(event.player) if event.waiting else t.entries  # To the back of the queue.
    entry = replace(entry, status="waiting" if event.waiting else "in")
    return replace(t, entries=entries | {event.player: entry})


@_apply.register
def _withdrew(event: e.Withdrew, t: T, recorded: Recorded) -> T:
    return _with_entry(t, event.player, status="withdrawn", byes={}, erased=event.erased)


@_apply.register
def _entry_removed(event: e.EntryRemoved, t: T, recorded: Recorded) -> T:
    return replace(
        t,
        entries=t.entries.without(event.player),
        apart=frozenset(pair for pair in t.apart if event.player not in pair),
        draft=None if t.draft and event.player in t.draft.sheet.players else t.draft,
    )


@_apply.register
def _seating_noted(event: e.SeatingNoted, t: T, recorded: Recorded) -> T:
    return _with_entry(t, event.player, seating=event.seating)


@_apply.register
def _bye_requested(event: e.ByeRequested, t: T, recorded: Recorded) -> T:
    byes = t.entries[event.player].byes | {event.round: event.kind}
    return _with_entry(t, event.player, byes={number: kind for number, kind in byes.items() if kind})


@_apply.register
def _kept_apart(event: e.KeptApart, t: T, recorded: Recorded) -> T:
    return replace(t, apart=t.apart | {event.players} if event.apart else t.apart - {event.players})


@_apply.register
def _reminded(event: e.Reminded, t: T, recorded: Recorded) -> T:
    return replace(t, reminded_of=event.round)


@_apply.register
def _drafted(event: e.RoundDrafted, t: T, recorded: Recorded) -> T:
    return replace(t, draft=Draft(event.sheet, event.by_hand))


@_apply.register
def _published(event: e.RoundPublished, t: T, recorded: Recorded) -> T:
    sheet, at, earlier = event.sheet, recorded.at, t.rounds
    if sheet.round != len(earlier) + 1:
        raise ValueError(f"round {sheet.round} is out of order")
    if earlier and not t.plan.by_arrangement:
        earlier = (*earlier[:-1], _sealed(earlier[-1]))
    if sheet.tables and sheet.tables[0].slot:
        if sheet.seeds:
            cut_from = (t.plan, list(earlier), sheet.seeds)
            t = replace(t, entries_at_bracket=t.entries, cut_from=cut_from, passed_over=(), upheld={})
        t = replace(t, advanced=_winners(t))
    published = Round(sheet, _by_table(_seat(sheet)), at, at, at)
    return replace(t, rounds=(*earlier, published), draft=None, result_at=at, era=event.era)


@_apply.register
def _round_changed(event: e.RoundChanged, t: T, recorded: Recorded) -> T:
    last = t.rounds[-1]
    unchanged = set(event.sheet.tables) & set(last.sheet.tables)
    kept = (last.matches[table.number] for table in unchanged)
    return _with_round(t, replace(last, sheet=event.sheet, matches=_by_table([*_seat(event.sheet), *kept])))


@_apply.register
def _round_set_aside(event: e.RoundSetAside, t: T, recorded: Recorded) -> T:
    return replace(t, rounds=t.rounds[:-1], draft=None)


@_apply.register
def _boards_committed(event: e.BoardsCommitted, t: T, recorded: Recorded) -> T:
    return _with_round(t, replace(t.rounds[event.round - 1], board_set=event.hash))


@_apply.register
def _boards_released(event: e.BoardsReleased, t: T, recorded: Recorded) -> T:
    its_round = t.rounds[event.round - 1]
    if commitment(event.seed) != its_round.board_set:
        raise ValueError("the seed is not the one that was committed to")
    return _with_round(t, rescored(replace(_sealed(its_round), boards_seed=event.seed), t.plan))


@_apply.register
def _taken_back(event: e.RoundTakenBack, t: T, recorded: Recorded) -> T:
    return replace(t, rounds=t.rounds[:-1], draft=Draft(t.rounds[-1].sheet, by_hand=True))


@_apply.register
def _downtime(event: e.DowntimeCredited, t: T, recorded: Recorded) -> T:
    for each in [*t.timed_rounds, t.rounds[-1]]:
        later = each.clock_from + timedelta(milliseconds=event.ms)
        t = _with_round(t, replace(each, clock_from=later, credited_until=recorded.at))
    return t


@_apply.register
def _clock_set_back(event: e.ClockSetBack, t: T, recorded: Recorded) -> T:
    t = _downtime(e.DowntimeCredited(event.round_ms), t, recorded)
    result_at = t.result_at + timedelta(milliseconds=event.break_ms)
    return replace(t, era=event.era, result_at=result_at, changed_at=min(t.changed_at, recorded.at))


@_apply.register
def _time_called(event: e.TimeCalled, t: T, recorded: Recorded) -> T:
    return _with_round(t, replace(_sealed(t.rounds[event.round - 1]), time_called=True))


@_apply.register
def _match_begun(event: e.MatchBegun, t: T, recorded: Recorded) -> T:
    return _with_match(t, (event.round, event.table), arranged=event, paper=event.paper)


@_apply.register
def _match_put_off(event: e.MatchPutOff, t: T, recorded: Recorded) -> T:
    return _with_match(t, (event.round, event.table), arranged=None, games=(), sealed=False)


@_apply.register
def _game_made(event: e.GameMade, t: T, recorded: Recorded) -> T:
    games = t.rounds[event.round - 1].matches[event.table].games
    t = replace(t, game_places=t.game_places | {event.game: (event.round, event.table)})
    return _with_match(t, (event.round, event.table), games=(*games, MatchGame(event.game)))


@_apply.register
def _taken_in(event: e.ResultTakenIn, t: T, recorded: Recorded) -> T:
    match = t.match_of_game(event.game)
    if match is None:
        raise ValueError("the game is not one of this tournament's")
    taken = MatchGame(event.game, event.outcome, event.closing_sequence)
    games = tuple(taken if game.id == event.game else game for game in match.games)
    # Correcting an old result does not put off the next round.
    return _with_match(t if t.result_of(match) else replace(t, result_at=recorded.at), match.key, games=games)


@_apply.register
def _forfeited(event: e.Forfeited, t: T, recorded: Recorded) -> T:
    return _with_match(replace(t, result_at=recorded.at), (event.round, event.table), forfeit=event)


@_apply.register
def _forfeit_lifted(event: e.ForfeitLifted, t: T, recorded: Recorded) -> T:
    return _with_match(t, (event.round, event.table), forfeit=None)


@_apply.register
def _reseated(event: e.BracketReseated, t: T, recorded: Recorded) -> T:
    if event.seeds:
        t = _reseeded(t, event.seeds)
    for change in event.changes:
        its_round = t.rounds[change.round - 1]
        matches = dict(its_round.matches)
        old = matches.pop(change.table)
        if change.players:
            matches[change.table] = Match(change.round, change.table, change.players, old.paper, old.slot)
            # The new match gets a whole round's time.
            its_round = replace(
                its_round, clock_from=recorded.at, credited_until=recorded.at, time_called=False
            )
        t = _with_round(t, replace(its_round, matches=FrozenDict(sorted(matches.items()))))
        t = replace(t, upheld={slot: player for slot, player in t.upheld.items() if slot != old.slot})
    return replace(t, advanced=_winners(t))


@_apply.register
def _upheld(event: e.BracketUpheld, t: T, recorded: Recorded) -> T:
    now = _winners(t)
    changed = {slot: was for slot, was in t.advanced.items() if now.get(slot, was) != was}
    return replace(t, upheld=t.upheld | changed, passed_over=(*t.passed_over, *event.passed_over))


@_apply.register
def _tie_settled(event: e.TieSettled, t: T, recorded: Recorded) -> T:
    return replace(t, tie_rulings=(*t.tie_rulings, event))


def _seat(sheet: e.Sheet) -> list[Match]:
    return [Match(sheet.round, each.number, each.players, each.paper, each.slot) for each in sheet.tables]


def _by_table(matches: Iterable[Match]) -> FrozenDict[int, Match]:
    return FrozenDict((match.table, match) for match in matches)


def _reseeded(t: T, seeds: tuple[str, ...]) -> T:
    first = next(each for each in t.rounds if each.in_bracket)
    now = dict(zip(first.sheet.seeds, seeds, strict=True))
    resting = {now[player]: why for player, why in first.sheet.sit_outs.items()}
    return _with_round(
        replace(t, passed_over=()), replace(first, sheet=replace(first.sheet, seeds=seeds, sit_outs=resting))
    )


def _winners(t: T) -> dict[str, str | None]:
    return {
        match.slot: t.winner_of(match) for match in t.matches if match.slot and t.result_of(match)
    } | t.upheld


def _with_entry(t: T, player: str, **changes: Any) -> T:
    return replace(t, entries=t.entries | {player: replace(t.entries[player], **changes)})


def _with_round(t: T, changed: Round) -> T:
    return replace(t, rounds=(*t.rounds[: changed.number - 1], changed, *t.rounds[changed.number :]))


def _with_match(t: T, key: tuple[int, int], **changes: Any) -> T:
    its_round, table = t.rounds[key[0] - 1], key[1]
    matches = its_round.matches | {table: replace(its_round.matches[table], **changes)}
    return _with_round(t, rescored(replace(its_round, matches=matches), t.plan))


def _sealed(each: Round) -> Round:
    return replace(each, matches=_by_table(replace(match, sealed=True) for match in each.matches.values()))


TOURNAMENT = StreamType("tournament", begin, evolve)
