"""What games need to know of their tournament."""

from datetime import datetime

from django.utils import timezone
from django.utils.translation import gettext as _

from games.domain.outcome import Outcome
from games.eventlog import store
from games.eventlog.events import Recorded
from games.services.contexts import Context, Origin
from tournaments.domain.evolve import TOURNAMENT
from tournaments.domain.matches import Match, needs_game
from tournaments.domain.schedule import needs_ruling
from tournaments.domain.standings import find_standings
from tournaments.domain.state import TournamentState
from tournaments.models import Director, Entry, Tournament
from tournaments.standings import Row

from .duplicate_ratings import read_rated_outcomes
from .entrants import entrants_by_id
from .games import find_new_results
from .labels import show_points
from .ladder_labels import describe_moves


class TournamentContext(Context):
    def origin(self, key: str, game_id: str) -> Origin | None:
        if not (row := Tournament.objects.filter(id=key).first()):  # The tournament was removed.
            return None
        t = store.load(TOURNAMENT, key)
        match = t.match_of_game(game_id)
        if not match:
            return Origin(str(row), row.get_absolute_url())
        in_hall = match.paper and not row.parent
        label = (
            _("%(event)s, round %(round)s, table %(table)s") if in_hall else _("%(event)s, round %(round)s")
        )
        if not t.plan.has_rounds:
            label = (
                _("%(event)s, table %(table)s")
                if in_hall and not (t.plan.by_arrangement or match.how == "recorded")
                else "%(event)s"
            )
        return Origin(
            label % {"event": row, "round": match.round, "table": match.table}, row.get_absolute_url()
        )

    def competes(self, key: str, player_id: str) -> bool:
        # A withdrawn player still counts, since they could look at the cards and then return.
        return Entry.objects.filter(tournament_id=key, player_id=player_id).exists()

    def directors(self, key: str) -> list[str]:
        return list(Director.objects.filter(tournament_id=key).values_list("player_id", flat=True))

    def time_was_called(self, key: str, game_id: str) -> bool:
        t = store.load(TOURNAMENT, key)
        match = t.match_of_game(game_id)
        return match is not None and t.rounds[match.round - 1].time_called

    def rated_outcomes(self, key: str) -> dict[str, list[tuple[datetime, Outcome]]]:
        return read_rated_outcomes(key)

    def consequences(self, key: str, game_id: str) -> list[str]:
        # Worked out without writing: the game is locked, and a tournament must be locked before its games.
        before = after = store.load(TOURNAMENT, key)
        for taken in find_new_results(before):
            state = TOURNAMENT.evolve(after, Recorded("", 0, taken, "", timezone.now(), "", ""))
            before, after = (after, state) if taken.game == game_id else (before, after)
        match = after.match_of_game(game_id)
        return _describe_change(before, after, match) if match and after is not before else []


def _describe_change(before: TournamentState, after: TournamentState, match: Match) -> list[str]:
    names, result = entrants_by_id(after), after.result_of(match)
    if winner := after.winner_of(match):
        sentences = [_("The match goes to %s.") % names[winner]]
    elif result:
        sentences = [
            _("The match is drawn.") if result.played else _("The match gives neither player any points.")
        ]
    else:
        sentences = [
            _("The match gets another game.") if needs_game(match, after.plan) else _("The match goes on.")
        ]
    if after.plan.stage.takes_challenges:
        return [*sentences, *describe_moves(before, after, names)]
    old = {row.player: row for row in find_standings(before)}
    for row in find_standings(after):
        was = old.get(row.player, row)
        if was.points != row.points or (
            was.rank != row.rank and row.player in map(after.entrant_of, match.players)
        ):
            sentences.append(_describe_shift(names[row.player], was, row))
    if needs_ruling(after):
        sentences.append(
            _("Later matches get other players. If they may have begun, an organiser must rule on them.")
        )
    return sentences


def _describe_shift(name: object, was: Row, now: Row) -> str:
    words = {
        "name": name,
        "had": show_points(was.points),
        "has": show_points(now.points),
        "was": was.rank,
        "is": now.rank,
    }
    if was.rank == now.rank:
        return _("%(name)s: points from %(had)s to %(has)s.") % words
    if was.points == now.points:
        return _("%(name)s: place from %(was)s to %(is)s.") % words
    return _("%(name)s: points from %(had)s to %(has)s, place from %(was)s to %(is)s.") % words
