"""Entering a past tournament from its results."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta

from django.core.validators import slug_re
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from accounts.club.models import current_club
from accounts.models import Player, User
from accounts.ratings.queries import ratings_of
from games.domain.terms import Terms
from games.eventlog import store
from games.rulesets import DEFAULT_RULE_SET
from games.services.creation import NewGame, create_games
from piquet_site.core.errors import Conflict, Refusal
from piquet_site.core.transactions import writing
from tournaments.domain import events as e
from tournaments.domain.evolve import TOURNAMENT
from tournaments.domain.plan import Plan
from tournaments.formats import DEFAULT_FORMAT
from tournaments.models import Tournament
from tournaments.services.advance import TournamentWriter, take_in_results
from tournaments.services.games import context_of
from tournaments.services.organising import create_tournament
from tournaments.services.settings import MOST_ROUNDS
from tournaments.services.writing import direct

from .exports import FORFEITS, SIT_OUTS, list_results
from .players import PlayerImport, import_players, plan_import
from .sheets import Entry, Problem, ResultRow, SheetError
from .sheets.problems import refuse

_SLUG_LENGTH = 60
_FORFEIT_WINNERS = {outcome: seat for seat, outcome in FORFEITS.items()}
_SIT_OUTS = {outcome: why for why, outcome in SIT_OUTS.items()}


@dataclass(frozen=True)
class PastEvent:
    """A tournament to import. With no `name`, its title is the file's `event`, or else its slug."""

    rows: Sequence[ResultRow]
    slug: str
    name: str = ""
    format: str = DEFAULT_FORMAT
    rule_set: str = DEFAULT_RULE_SET
    rated: bool = True

    @property
    def title(self) -> str:
        return self.name or next((row.event for row in self.rows if row.event), self.slug)

    @property
    def rounds(self) -> int:
        return max(row.round for row in self.rows)

    @property
    def entries(self) -> list[Entry]:
        """Each player, at the first row that names them."""
        rows: dict[str, int] = {}
        for row in self.rows:
            for name in filter(None, (row.first, row.second)):
                rows.setdefault(name, row.row)
        return [Entry(name, None, None, number) for name, number in rows.items()]


@dataclass(frozen=True)
class ResultsImport:
    event: PastEvent
    players: PlayerImport
    #: False if the club already has this very tournament.
    is_new: bool

    @property
    def summary(self) -> str:
        if not self.is_new:
            return _("These results are already at “%s”. Nothing was changed.") % self.event.slug
        matches, rounds = sum(row.second is not None for row in self.event.rows), self.event.rounds
        return _("%(matches)s in %(rounds)s. Players: %(players)s.") % {
            "matches": ngettext("%d match", "%d matches", matches) % matches,
            "rounds": ngettext("%d round", "%d rounds", rounds) % rounds,
            "players": self.players.summary,
        }


def import_results(event: PastEvent, *, by: User | None) -> ResultsImport:
    """Import the whole event, or raise `SheetError` or a `Refusal`. Importing it again changes nothing."""
    with writing(lock="tournament-slugs"):
        checked = check_results(event)
        if not checked.is_new:
            return checked
        imported = import_players(event.entries)
        times = _time_rows(event)
        plan = Plan(
            format=event.format,
            rounds=event.rounds,
            terms=Terms(event.rule_set),
            venue="paper",
            pace="manual",
            rated=event.rated,
            starts_at=min(times.values()),
            imported=True,
        )
        with direct(create_tournament(event.title, plan, by=by, slug=event.slug).id, by) as writer:
            ratings = ratings_of(imported.players, event.rule_set)
            writer.append(*(e.Entered(player, standing.rating) for player, standing in ratings.items()))
            _append_rounds(writer, event, _by_name(imported), times)
    return ResultsImport(event, imported, is_new=True)


def check_results(event: PastEvent) -> ResultsImport:
    """Say what `import_results` would do, with the same refusals."""
    if not (slug_re.match(event.slug) and len(event.slug) <= _SLUG_LENGTH):
        raise Refusal("bad-slug", _("A slug is up to %d letters, digits and hyphens.") % _SLUG_LENGTH)
    if event.rounds > MOST_ROUNDS:
        raise refuse(gettext_noop("A tournament has at most %(limit)s rounds."), limit=MOST_ROUNDS)
    if missing := set(range(1, event.rounds)) - {row.round for row in event.rows}:
        raise refuse(gettext_noop("The file has no results for round %(round)s."), round=min(missing))
    tomorrow = timezone.localdate() + timedelta(days=1)  # Somewhere it is today already.
    if early := [row for row in event.rows if row.date and row.date > tomorrow]:
        cause = gettext_noop("The date %(date)s is still to come.")
        raise SheetError(*(Problem(cause, {"date": row.date}, row.row) for row in early))
    players = plan_import(event.entries)
    existing = Tournament.objects.filter(slug=event.slug).first()
    if existing and not _is_same(existing, event, _by_name(players)):
        message = _("Another tournament, or other results, are already at “%s”. Choose another slug.")
        raise Conflict("slug-taken", message % event.slug)
    return ResultsImport(event, players, is_new=existing is None)


def _by_name(imported: PlayerImport) -> dict[str, Player]:
    return {match.entry.name: match.player for match in imported.matches}


def _is_same(existing: Tournament, event: PastEvent, players: Mapping[str, Player]) -> bool:
    t = store.load(TOURNAMENT, existing.id)
    given = Counter(
        (row.round, players[row.first].id, row.second and players[row.second].id, row.scores, row.outcome)
        for row in event.rows
    )
    return t.plan.imported and t.plan.format == event.format and given == Counter(list_results(t))


def _time_rows(event: PastEvent) -> dict[ResultRow, datetime]:
    """Time each row at noon on its date, or on that of the row before it, or else now.

    Each round is a second later than the last, so that the ratings learn from them in order.
    """
    zone, latest = current_club().zone, timezone.now() - timedelta(seconds=MOST_ROUNDS)
    day, times = min((row.date for row in event.rows if row.date), default=None), {}
    for row in sorted(event.rows, key=lambda row: row.round):
        day = row.date or day
        noon = datetime.combine(day, time(12), zone).astimezone(UTC) if day else latest
        times[row] = min(noon, latest) + timedelta(seconds=row.round)
    return times


def _append_rounds(
    writer: TournamentWriter,
    event: PastEvent,
    players: Mapping[str, Player],
    times: Mapping[ResultRow, datetime],
) -> None:
    t, games = writer.state, []
    for number in range(1, event.rounds + 1):
        rows = [row for row in event.rows if row.round == number]
        matches = [(row, (players[row.first], players[row.second])) for row in rows if row.second]
        tables = tuple(
            e.Table(n, (pair[0].id, pair[1].id), True) for n, (_row, pair) in enumerate(matches, 1)
        )
        sit_outs = {players[row.first].id: _SIT_OUTS[row.outcome] for row in rows if not row.second}
        writer.append(e.RoundPublished(e.Sheet(number, tables, sit_outs)))
        for table, (row, pair) in enumerate(matches, 1):
            if row.scores is None:
                writer.append(e.Forfeited(number, table, _FORFEIT_WINNERS[row.outcome]))
                continue
            game = NewGame(
                pair,
                t.plan.terms,
                context_of(t),
                rated=event.rated,
                paper=True,
                totals=row.scores,
                played_at=times[row],
            )
            games.append(game)
            writer.append(e.GameMade(number, table, game.id))
    create_games(games, actor=writer.actor)
    take_in_results(writer)
