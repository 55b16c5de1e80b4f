"""The words that the browser's table shares with the server's pages. A page sends them once, already translated."""

from typing import Any

from games.engine import COLUMNS, Rules

from . import calls, scores
from .cards import name_card, sign_card, sign_rank
from .memory import remembered
from .vocabulary import TERMS, name_role, name_term


@remembered
def write_phrasebook(rules: Rules) -> dict[str, Any]:
    """Give what `games/static/games/table/words.js` reads."""
    roles = {"elder": name_role(elder=True), "younger": name_role(elder=False)}
    return {
        "rules": {"ruff": rules.ruff, "every_lead_scores": rules.every_lead_scores, "pack": rules.pack},
        "columns": COLUMNS,
        "cards": {
            card: {"name": name_card(card), "sign": sign_card(card), "index": sign_rank(card[0])}
            for card in rules.pack
        },
        "terms": {term: name_term(rules, term) for term in TERMS} | roles | {"trick": str(scores.TRICK)},
        "calls": {key: str(phrase) for key, phrase in calls.PHRASES.items()},
        "reasons": {key: str(phrase) for key, phrase in scores.REASONS.items()},
        "bonuses": {key: str(phrase) for key, phrase in scores.BONUSES.items()},
    }
