"""Why points were scored, and why a pique or repique was not."""

from django.utils.translation import gettext_lazy

from games.engine import PARTS, Bonus, Rules, Score

from .calls import say_holdings
from .cards import sign_card
from .vocabulary import Names, name_term

TRICK = gettext_lazy("Trick %(number)s")
REASONS = {
    "blank": gettext_lazy("dealt no jack, queen or king"),
    "ruff-hand": gettext_lazy("%(held)s; 1 for each 10 pips in the whole hand"),
    "ruff-hand-counted": gettext_lazy("%(held)s; 1 for each 10 of the hand's %(count)s pips"),
    "ruff-suit": gettext_lazy("%(held)s; 1 for each 10 pips, 5 rounding up"),
    "ruff-cards": gettext_lazy("%(held)s; 1 a card"),
    "sequences": "%(held)s",
    "sets": "%(held)s",
    "lead": gettext_lazy("led %(card)s"),
    "trick": gettext_lazy("won the trick"),
    "last-trick": gettext_lazy("won the last trick with %(card)s"),
    "cards": gettext_lazy("won %(count)s of the 12 tricks"),
    "capet": gettext_lazy("won all 12 tricks"),
    "pique": gettext_lazy("reached 30 in play before the opponent scored"),
    "repique": gettext_lazy("reached 30 in hand before the opponent scored"),
}
#: By outcome, after the bonus's name where the two differ.
BONUSES = {
    "pique scored": gettext_lazy(
        "%(name)s scores a pique: 30 was reached in play before %(other)s had scored."
    ),
    "repique scored": gettext_lazy(
        "%(name)s scores a repique: 30 was reached in hand before %(other)s had scored."
    ),
    "pique opponent-scored": gettext_lazy(
        "No pique for %(name)s, who reached 30 only after %(other)s had scored (%(first)s)."
    ),
    "repique opponent-scored": gettext_lazy(
        "No repique for %(name)s, who reached 30 only after %(other)s had scored (%(first)s). "
        "The parts count in their order, whenever they are spoken."
    ),
    "offered": gettext_lazy("%(name)s has earned a pique, and must declare it to score its 30."),
    "passed": gettext_lazy("No pique for %(name)s, who earned one but did not declare it."),
    "cards-do-not-count": gettext_lazy(
        "No pique for %(name)s, who reached 30 only with the points for the cards, which do not count toward one."
    ),
    "only-tricks-count": gettext_lazy(
        "No pique for %(name)s on reaching 30: by the house rule, only points made in the tricks count toward one."
    ),
    "game-over": gettext_lazy("No pique for %(name)s: the game ended before it could be declared."),
}


def label_score(rules: Rules, score: Score) -> str:
    """Name what a score was for: "Ruff", "Trick 3"."""
    if score.column == "tricks":
        return str(TRICK) % {"number": score.count}
    return name_term(rules, "capet" if score.reason == "capet" else score.column)


def explain_score(rules: Rules, score: Score) -> str:
    """The reason, in lower case, to stand beside the label."""
    held = next((say_holdings(rules, part, score.holdings) for part in PARTS if part == score.column), "")
    known = {"held": held, "count": score.count, "card": score.card and sign_card(score.card)}
    is_counted = score.reason == "ruff-hand" and score.count
    return str(REASONS["ruff-hand-counted" if is_counted else score.reason]) % known


def explain_bonus(rules: Rules, bonus: Bonus, names: Names) -> str:
    """A sentence on what came of a player's reaching 30."""
    sentence = BONUSES.get(f"{bonus.name} {bonus.outcome}") or BONUSES[bonus.outcome]
    return str(sentence) % {
        "name": names[bonus.seat],
        "other": names[1 - bonus.seat],
        "first": bonus.opponent_scored_in and name_term(rules, bonus.opponent_scored_in),
    }
