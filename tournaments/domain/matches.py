"""A match, and the result that its games add up to."""

from datetime import datetime

from msgspec.structs import replace

from games.domain.outcome import BoardScores, Outcome
from games.engine import SEATS, Seat, find_awarded_result
from games.eventlog.events import Value

from .events import Forfeited, MatchBegun
from .free_play_events import How
from .plan import Plan

_GIVEN_UP = ("resigned", "time", "awarded")


# `gc=False` spares the collector the many small values of a long history. Being frozen, they form no cycle.
class MatchGame(Value, frozen=True, gc=False):
    """What the tournament has taken in of a game. Its seats are those of the match."""

    id: str
    outcome: Outcome | None = None
    closing_sequence: int = 0

    @property
    def is_annulled(self) -> bool:
        return self.outcome is not None and self.outcome.ending == "annulled"


class MatchResult(Value, frozen=True):
    """How a match ended. With no winner it is a draw or, if it was not `played`, a loss for both."""

    played: bool
    winner: Seat | None
    wins: tuple[int, int] = (0, 0)
    scores: tuple[int, int] = (0, 0)
    values: tuple[int, int] = (0, 0)
    #: In duplicate, the sum of the first seat's results on the boards.
    lead: int | None = None
    #: Between teams: each one's board points, in hundredths, and how many boards it forfeited.
    boards: tuple[int, int] = (0, 0)
    boards_forfeited: tuple[int, int] = (0, 0)
    #: From `score_for_tie_breaks`: a game was given up, and its winner has more in `scores` than at the table.
    cut_short: bool = False
    #: From `score_for_tie_breaks`: a game is known only by its result, and is left out of `scores`.
    lacks_totals: bool = False


class Match(Value, frozen=True, gc=False):
    round: int
    table: int
    players: tuple[str, str]
    paper: bool
    slot: str
    games: tuple[MatchGame, ...] = ()
    forfeit: Forfeited | None = None
    arranged: MatchBegun | None = None
    #: Time was called or the tournament has moved on, so it is settled on the games that it has.
    sealed: bool = False
    #: In duplicate, once its round has been scored: see `MatchResult`.
    lead: int | None = None
    #: In a team match, from 1. The `decider` of a level one is a further game on board 1.
    board: int = 0
    decider: bool = False
    #: With no rounds: how it came about, and when it got its result. A correction does not move that.
    how: How = "paired"
    decided_at: datetime | None = None

    @property
    def needs_winner(self) -> bool:
        """Whether it cannot end level. One board of a knockout match can."""
        return bool(self.slot) and (self.decider or not self.board)

    @property
    def is_turned(self) -> bool:
        """In a team match, whether the second team's player has the first seat."""
        return self.decider or (self.board > 0 and self.board % 2 == 0)

    @property
    def key(self) -> tuple[int, int]:
        return self.round, self.table

    @property
    def open_game(self) -> MatchGame | None:
        return next((game for game in self.games if game.outcome is None), None)

    @property
    def is_settled(self) -> bool:
        """Whether it has a result and no open game, whatever the plan says of a match's length."""
        if self.open_game:
            return False
        return bool(self.forfeit) or (self.sealed and not self.needs_winner and not self.boards_played)

    @property
    def standing_games(self) -> list[MatchGame]:
        """The games that are not annulled, which players call game 1, game 2 and so on."""
        return [game for game in self.games if not game.is_annulled]

    @property
    def counted(self) -> list[Outcome]:
        return [game.outcome for game in self.games if game.outcome and not game.is_annulled]

    @property
    def boards_played(self) -> BoardScores | None:
        return None if self.forfeit else next((outcome.boards for outcome in self.counted), None)


def find_result(match: Match, plan: Plan) -> MatchResult | None:
    """Give the match to whoever won more games. None while a game is being played or another is needed."""
    if match.forfeit:
        return MatchResult(False, match.forfeit.winner)
    if match.open_game:
        return None
    outcomes = match.counted
    if missed := next((outcome for outcome in outcomes if outcome.ending == "no-show"), None):
        return MatchResult(False, missed.winner)

    if match.boards_played:
        return None if match.lead is None else _judge_boards(outcomes[0], match.lead)

    wins = (sum(o.winner == 0 for o in outcomes), sum(o.winner == 1 for o in outcomes))
    lead, left = wins[0] - wins[1], plan.games - len(outcomes)
    decided = match.sealed or left <= 0 or (plan.best_of and abs(lead) > left)
    if not decided or (match.needs_winner and not lead):
        return None
    values = [sum(o.value for o in outcomes if o.winner == seat) for seat in SEATS]
    return MatchResult(
        played=bool(outcomes),
        winner=None if not lead else int(lead < 0),
        wins=wins,
        scores=(sum(o.totals[0] for o in outcomes), sum(o.totals[1] for o in outcomes)),
        values=wins if plan.given_defeat else (values[0], values[1]),
    )


def score_for_tie_breaks(match: Match, plan: Plan, result: MatchResult) -> MatchResult:
    """Give a match's result the scores that margins are taken from.

    A game given up or awarded counts as a full win, or resigning at 0–0 would be better than losing. One that is
    known only by its result adds no points, and is worth the least that a win can be.
    """
    if not result.played:
        return result
    if result.lead is not None:
        return _charge_boards_given_up(match.counted[0], plan, result, result.lead)
    scores, values = [0, 0], list(result.values)
    cut_short = lacks_totals = False
    for game in match.counted:
        if points := count_points(game, plan):
            scores = [scores[0] + points[0], scores[1] + points[1]]
            cut_short |= points != game.totals
            continue
        lacks_totals = True
        if game.winner is not None:
            values[game.winner] += (
                find_awarded_result(plan.terms.rules, (0, 0), game.winner).value - game.value
            )
    if not (cut_short or lacks_totals):
        return result
    return replace(
        result, scores=tuple(scores), values=tuple(values), cut_short=cut_short, lacks_totals=lacks_totals
    )


def count_points(game: Outcome, plan: Plan) -> tuple[int, int] | None:
    """Give the totals from which a game's margin is taken, or None if they are not known."""
    if plan.given_defeat:
        return game.totals
    if game.ending not in _GIVEN_UP:
        return game.totals if game.has_margin else None
    if game.winner is None:
        return max(game.totals), max(game.totals)
    won, lost = game.totals[game.winner], game.totals[1 - game.winner]
    won = max(won, plan.winning_total, lost + 1)
    return (lost, won) if game.winner else (won, lost)


def _charge_boards_given_up(game: Outcome, plan: Plan, result: MatchResult, lead: int) -> MatchResult:
    """In duplicate, whoever gives up loses each unfinished board by the cap, and the match by at least a point."""
    if game.ending not in _GIVEN_UP or game.boards is None:
        return result
    if game.winner is None:
        return replace(result, scores=(0, 0))
    unfinished = (plan.terms.rules.deals or 0) - len(game.boards.points)
    margin = max((-lead if game.winner else lead) + unfinished * plan.board_cap, 1)
    return replace(result, scores=(0, margin) if game.winner else (margin, 0), cut_short=True)


def _judge_boards(outcome: Outcome, lead: int) -> MatchResult:
    """Decide a duplicate match by its boards. A game that was cut short goes to its own winner instead."""
    winner = outcome.winner if outcome.ending != "played" else None if not lead else int(lead < 0)
    wins = (int(winner == 0), int(winner == 1))
    # A margin is taken from the scores, and here it should be the one with the luck taken out.
    return MatchResult(True, winner, wins, (max(lead, 0), max(-lead, 0)), wins, lead)


def needs_game(match: Match, plan: Plan) -> bool:
    waiting = match.boards_played or (plan.by_arrangement and not match.arranged)
    return not (waiting or match.open_game or find_result(match, plan))


def has_needless_game(match: Match, plan: Plan) -> bool:
    """Whether a correction has decided the match since its latest game was made."""
    if len(match.games) < 2 or match.open_game is not match.games[-1]:
        return False
    return find_result(replace(match, games=match.games[:-1], sealed=False), plan) is not None
