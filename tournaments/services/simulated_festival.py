"""`simulate --sections`: several simulated tournaments, held together and played at once."""

from typing import Any

from games.eventlog import store
from games.eventlog.texts import read_texts
from piquet_site.core.errors import Refusal
from piquet_site.core.transactions import writing
from tournaments.domain import awards
from tournaments.domain.evolve import TOURNAMENT
from tournaments.domain.state import TournamentState

from . import simulation
from .entrants import entrants_by_id
from .festivals import Wanted, hold_together
from .prizes import TypedPrize, set_prizes

_PRIZES = [TypedPrize("First prize"), TypedPrize("Second prize", 2), TypedPrize("Third prize", 3)]


def set_up(players: int, sections: int, *, seed: int, **choices: Any) -> list[TournamentState]:
    size, left = divmod(players, sections)
    if left or size < 2:
        raise Refusal(
            "uneven-sections", f"{players} players do not make {sections} equal sections of two or more."
        )
    with writing():
        made = [simulation.set_up(size, seed=seed + n, section=n + 1, **choices) for n in range(sections)]
        hold_together("Simulated festival", [Wanted(t.id, t.plan.first_table) for t in made], by=None)
        for t in made:
            set_prizes(t.id, _PRIZES[: len(t.entries)], by=None)
    return [store.load(TOURNAMENT, t.id) for t in made]


def summarise_prizes(t: TournamentState) -> list[dict[str, Any]]:
    names, texts = entrants_by_id(t), read_texts(awards.list_texts(t))
    return [
        {"name": texts[prize.name.id], "takers": sorted(names[each].name for each in takers)}
        for prize, takers in zip(t.prizes, awards.award_prizes(t, {}), strict=True)
    ]
