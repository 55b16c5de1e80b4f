"""A tournament's prize list, from its standings."""

from collections.abc import Collection, Mapping

from games.eventlog.events import TextRef
from tournaments.standings.prizes import Offer, award

from .bracket import find_bracket
from .prizes import Category
from .standings import find_standings
from .state import TournamentState

#: By the id of a tag's text, the entrants whose records have that tag today.
Holders = Mapping[str, Collection[str]]


def list_tags(t: TournamentState) -> list[TextRef]:
    return list(dict.fromkeys(prize.category.tag for prize in t.prizes if prize.category.tag))


def list_texts(t: TournamentState) -> list[TextRef]:
    return [*(prize.name for prize in t.prizes), *list_tags(t), *t.noted_tags]


def list_unnoted(t: TournamentState, tag: TextRef) -> list[str]:
    noted = t.noted_tags.get(tag, {})
    return [entrant for entrant in t.entries if entrant not in noted]


def list_members(t: TournamentState, category: Category, today: Holders) -> set[str]:
    """List a category's entrants. A tag that the event has noted counts before today's."""
    members = list_rated(t, category.rating_from, category.rating_under)
    if not category.tag:
        return members
    noted, holders = t.noted_tags.get(category.tag, {}), set(today.get(category.tag.id, ()))
    return {entrant for entrant in members if noted.get(entrant, entrant in holders)}


def list_rated(t: TournamentState, least: int | None, under: int | None) -> set[str]:
    return {
        entry.player
        for entry in t.entries.values()
        if (least is None or entry.rating >= least) and (under is None or entry.rating < under)
    }


def has_order(t: TournamentState) -> bool:
    """Say whether the standings put everybody in one order. Groups and brackets do so only at the end."""
    if t.cancelled:
        return False
    return bool(t.finished_at) or not (t.plan.stage.has_groups or t.plan.stage.is_bracket or find_bracket(t))


def award_prizes(t: TournamentState, today: Holders) -> list[list[str]]:
    """Give each prize's takers, as things stand. Whoever has played no game takes nothing."""
    played = {p for each in t.meetings if (got := t.result_of(each)) and got.played for p in each.players}
    if not (t.prizes and played and has_order(t)):
        return [[] for _prize in t.prizes]
    rows = sorted(find_standings(t), key=lambda row: row.rank)
    barred = {row.player for row in rows if row.player not in played or not row.qualified}
    offers = []
    for prize in t.prizes:
        # If both finalists forfeit, the standings begin at second place, and nobody takes the first prize.
        vacant = rows[0].rank - 1 if rows and prize.category == Category() else 0
        members = list_members(t, prize.category, today) if prize.place > vacant else set()
        offers.append(Offer(prize.category, members, prize.place))
    return award(offers, {row.player: row.rank for row in rows}, barred)
