"""Writing one step of an import. The caller holds the transaction."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from django.utils.translation import gettext_noop
from msgspec.structs import replace

from accounts.models import Player
from accounts.players.models import Status
from accounts.ratings.services import postponing_updates
from games.domain.terms import Terms
from games.eventlog import store
from games.eventlog.events import Event, Recorded, TextRef
from games.eventlog.texts import keep_text
from games.models import Game
from games.services.creation import NewGame, create_games
from piquet_site.core.transactions import hold_lock
from tournaments.domain import events as e
from tournaments.domain import playoff, schedule
from tournaments.domain.evolve import TOURNAMENT
from tournaments.domain.free_play_events import MatchPaired, PlayClosed, PlayOpened
from tournaments.domain.ladder import Challenged, RungSet
from tournaments.domain.matches import Match
from tournaments.domain.standings import find_standings
from tournaments.domain.state import TournamentState
from tournaments.domain.team_events import DeciderSet, LinedUp, TeamForfeited, TeamSet
from tournaments.models import Tournament
from tournaments.services.advance import TournamentWriter
from tournaments.services.games import context_of
from tournaments.services.organising import free_slug

from . import steps as s
from .domain import CONTEXT, ImportState
from .labels import translate_for_club

#: Stands in an event until it is appended.
_NO_REASON = TextRef("", "")


class Ranked(NamedTuple):
    """A tournament, the events that close it, and the state that they give, with its standings cached on it."""

    before: TournamentState
    events: list[Event]
    after: TournamentState


def add_players(step: s.AddPlayers) -> None:
    Player.objects.bulk_create(
        Player(id=key, name=name, starting_rating=rating, status=Status.UNLISTED)
        for key, name, rating in step.players
    )


@postponing_updates()
def record_games(step: s.RecordGames, state: ImportState) -> None:
    create_games(
        [_make_game(each, step.terms, f"{CONTEXT}:{state.id}") for each in step.results], actor=state.by
    )


@postponing_updates()
def write_event(step: s.WriteEvent, state: ImportState, ranked: Ranked | None) -> None:
    if isinstance(step.parts[0], s.Open):
        hold_lock("tournament-slugs")
    with store.write(TOURNAMENT, step.tournament, actor=state.by) as writer:
        ranked = ranked if ranked and ranked.before is writer.before else None
        event = _EventWriter(writer, ranked.events if ranked else [])
        for part in step.parts:
            event.write(part)
        event.take_in_games()
        if ranked:
            vars(writer.state).update(vars(ranked.after))  # Only what is cached, for the projections to find.
    if writer.state.finished_at:
        # Hundreds of events' standings would make each full garbage collection stop play for a second.
        store.forget_fold(TOURNAMENT, step.tournament)


def remove_events(step: s.RemoveEvents) -> None:
    """Free the addresses of tournaments that are withheld already."""
    for key in _list_existing(step.tournaments):
        with store.write(TOURNAMENT, key) as writer:
            writer.append(e.Removed())


def read_ahead(step: s.Step) -> Ranked | None:
    """Do a step's slow reading before the lock is taken: a long event takes seconds to fold, and to rank."""
    keys = [step.tournament] if isinstance(step, s.WriteEvent) else getattr(step, "tournaments", [])
    states = [store.load(TOURNAMENT, key) for key in _list_existing(keys)]
    if not (states and isinstance(step, s.WriteEvent) and isinstance(close := step.parts[0], s.Close)):
        return None
    events = _list_closing(states[0], close)
    find_standings(final := _fold(states[0], events))
    return Ranked(states[0], events, final)


def _list_existing(keys: Sequence[str]) -> list[str]:
    return list(Tournament._base_manager.filter(id__in=keys).values_list("id", flat=True))


def _make_game(result: s.Result, terms: Terms, context: str) -> NewGame:
    first, second = (Player(id=key) for key in result.players)
    return NewGame(
        (first, second),
        terms,
        context,
        rated=result.rated,
        paper=True,
        totals=result.totals,
        played_at=result.at,
        given_up=result.given_up,
    )


@dataclass
class _EventWriter:
    """Appends what the desk would have, without pairing anybody or sending a notice."""

    writer: TournamentWriter
    #: The events that close it, if they were worked out ahead.
    closing: list[Event]
    games: list[NewGame] = field(default_factory=list)

    def write(self, part: s.Part) -> None:
        match part:
            case s.Open():
                self._open(part)
            case s.Enter(entrant):
                if entrant.name:
                    self.writer.append(
                        TeamSet(entrant.id, keep_text(entrant.name), entrant.squad, "", entrant.rating)
                    )
                self.writer.append(e.Entered(entrant.id, entrant.rating))
            case s.Publish(sheet):
                self._publish(sheet)
            case s.Play() if self.writer.state.plan.team_boards:
                self._play_boards(part)
            case s.Play(number, table, results):
                self._play(self.writer.state.rounds[number - 1].matches[table], results)
            case s.Close():
                self._close(part)

    def take_in_games(self) -> None:
        games, self.games = self.games, []
        create_games(games, actor=self.writer.actor)
        stored = Game._base_manager.in_bulk([game.id for game in games])
        closed = (stored[game.id] for game in games)
        self.writer.append(
            *(
                e.ResultTakenIn(each.id, each.outcome, each.closing_sequence, each.closing_hash)
                for each in closed
            ),
            actor="",
        )

    def _open(self, part: s.Open) -> None:
        # The address may have been taken since the preview.
        is_taken = Tournament._base_manager.filter(slug=part.slug).exists()
        slug = free_slug(Tournament, part.slug) if is_taken else part.slug
        self.writer.append(e.Created(slug, keep_text(part.name), part.plan, "", part.strict_forfeits))
        if part.groups:
            self.writer.append(e.GroupsNamed(tuple(map(keep_text, part.groups))))

    def _publish(self, sheet: e.Sheet) -> None:
        t = self.writer.state
        if t.plan.has_rounds:
            if sheet.tables and sheet.tables[0].slot:  # A bracket notes who has gone through so far.
                self.take_in_games()
            self.writer.append(e.RoundPublished(sheet))
            return
        if not t.opened_at:
            self.writer.append(PlayOpened())
        self.writer.append(MatchPaired(sheet.round, sheet.tables[0], "recorded"))
        if t.plan.stage.takes_challenges:
            self.writer.append(Challenged(sheet.round, sheet.tables[0].players[0]))

    def _play(self, match: Match, results: Sequence[s.Result]) -> None:
        t = self.writer.state
        for result in results:
            result = result if result.players == match.players else result.turn()
            if result.totals is None:
                self.writer.append(e.Forfeited(*match.key, result.winner))
            else:
                self.games.append(game := _make_game(result, t.plan.terms, context_of(t)))
                self.writer.append(e.GameMade(*match.key, game.id))

    def _play_boards(self, part: s.Play) -> None:
        writer, count = self.writer, self.writer.state.plan.team_boards
        boards, decider = part.results[:count], part.results[count:]
        if len(boards) == 1 and not any(boards[0].players):
            writer.append(TeamForfeited(part.round, part.table, boards[0].winner))
            return
        for side in (0, 1):
            line_up = [each.players[side] for each in boards] + [""] * (count - len(boards))
            writer.append(LinedUp(part.round, part.table, side, tuple(line_up)))
        for table, result in enumerate(boards, part.table):
            if all(result.players):
                self._play(writer.state.rounds[part.round - 1].matches[table], [result])
        if decider:
            its_round = writer.state.rounds[part.round - 1]
            table = max(its_round.sheet.tables[-1].number + count, max(its_round.matches) + 1)
            writer.append(DeciderSet(part.round, part.table, table))
            self._play(writer.state.rounds[part.round - 1].matches[table], decider)

    def _close(self, part: s.Close) -> None:
        self.take_in_games()
        for event in self.closing or _list_closing(self.writer.state, part):
            if isinstance(event, e.BracketUpheld | e.EndedEarly):
                event = replace(
                    event, reason=keep_text(translate_for_club(gettext_noop("As the imported file has it.")))
                )
            self.writer.append(event)


def _list_closing(t: TournamentState, part: s.Close) -> list[Event]:
    """List the events that finish a tournament, so that the next correction will not reopen it. It writes nothing."""
    events: list[Event] = [*map(e.Withdrew, part.withdrawn)]
    if not t.plan.has_rounds:
        on_ladder = [player for player in part.rungs if player not in part.withdrawn]
        is_in_order = not on_ladder or tuple(on_ladder) == tuple(_fold(t, events).rungs.order)
        rungs = () if is_in_order else (RungSet(player, rung) for rung, player in enumerate(on_ladder, 1))
        return [*events, *rungs, PlayClosed(), e.Finished()]
    final = _fold(t, [*events, e.Finished()])
    if passed_over := playoff.find_passed_over(final):
        events.append(e.BracketUpheld(_NO_REASON, passed_over))
        final = _fold(final, events[-1:])
    if part.ended_early or not schedule.is_complete(final):
        events.append(e.EndedEarly(_NO_REASON, ()))
    return [*events, e.Finished()]


def _fold(t: TournamentState, events: Sequence[Event]) -> TournamentState:
    for event in events:
        t = TOURNAMENT.evolve(t, Recorded("", 0, event, "", t.changed_at, "", ""))
    return t
