"""The parts of a player's page that come from their games."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.db.models import Count, Sum
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from accounts.models import Player, RatingChange
from accounts.signin.access import visitor
from games.domain.outcome import Outcome
from games.domain.review.skill import FEWEST_DEALS
from games.models import Game, GameQuerySet, Tally
from games.presenters.skill import read_skill
from games.presenters.skill_chart import draw_shares, draw_trends
from games.projections import FEATS, SIDES
from games.services.ratings import read_duplicate_results
from piquet_site.core.pages import page_of

_RIVALS = 6


@dataclass(frozen=True)
class ResultLine:
    game: Game
    opponent: Player
    verdict: str
    #: The player's own first.
    totals: tuple[int | None, int | None]
    change: int | None
    #: In duplicate, the match's result, which the verdict then follows.
    match: Outcome | None


def results(request: HttpRequest, player_ids: Sequence[str]) -> dict[str, Any]:
    page = page_of(
        request, Game.objects.of(*player_ids).with_a_score().with_players().order_by("-played_at", "-id"), 10
    )
    changes: Counter[str] = Counter()
    for line in RatingChange.objects.filter(player_id=player_ids[0], game_id__in=[game.id for game in page]):
        changes[line.game_id] += line.change
    matches = _read_matches(Game.objects.filter(id__in=[game.id for game in page]))
    lines = []
    for game in page:
        seat = int(game.first_id not in player_ids)
        totals = (game.first_total, game.second_total)
        match = matches.get(game.id)
        verdict = _verdict(match.winner if match else game.winner_seat, seat)
        own = (totals[seat], totals[1 - seat])
        lines.append(ResultLine(game, game.players[1 - seat], verdict, own, changes.get(game.id), match))
    return {"page": page, "lines": lines}


def record(request: HttpRequest, player_ids: Sequence[str]) -> dict[str, Any]:
    """Count wins and losses against people, in all and head to head, and the piques, repiques and capets."""
    games = Game.objects.of(*player_ids).with_a_score().filter(first__bot="", second__bot="")
    rows = _count_wins(games)
    players = Player.objects.select_related("merged_into").in_bulk({each for row in rows for each in row[:2]})
    against: defaultdict[Player, Counter[str]] = defaultdict(Counter)
    for first, second, winner, count in rows:
        seat = int(first not in player_ids)
        opponent = players[(first, second)[1 - seat]]
        if opponent.id not in player_ids:
            against[opponent.merged_into or opponent][_verdict(winner, seat)] += count
    reader = user.player_id if (user := visitor(request)) else ""
    rivals = sorted(
        against.items(), key=lambda each: (each[0].id != reader, -each[1].total(), each[0].name_key)
    )
    return {
        "overall": sum(against.values(), Counter()),
        "rivals": rivals[:_RIVALS],
        "feats": _feats(games, player_ids),
    }


def skill(request: HttpRequest, player_ids: Sequence[str]) -> dict[str, Any]:
    """Show the rule set that `?skill=` names, or else the one with most reviewed deals."""
    found = read_skill(player_ids)
    context = {"waiting": found.games_waiting if settings.PIQUET_BACKGROUND_REVIEWS else 0}
    if not (skills := found.rule_sets):
        return context
    shown = next((each for each in skills if each.rule_set == request.GET.get("skill")), skills[0])
    shares, trends = (shown.cards.a_deal, shown.play.a_deal), (shown.discards, shown.tricks)
    sources = _("Cards"), pgettext("as against luck", "Play")
    play = shown.play.a_deal
    is_clear = play.error is not None and abs(play.mean) > play.error
    return {
        **context,
        "skills": skills,
        "skill": shown,
        "lead": "unclear" if not is_clear else "ahead" if play.mean > 0 else "behind",
        "shares": list(zip(sources, shares, draw_shares(shares), strict=True)),
        "trends": list(zip((_("In discards"), _("In tricks")), trends, draw_trends(trends), strict=True)),
        "deals_for_trend": 2 * FEWEST_DEALS,
    }


def _count_wins(games: GameQuerySet) -> list[tuple[str, str, int | None, int]]:
    """Count games by their two players and the winner's seat. A duplicate game takes its match's result."""
    columns = ("first_id", "second_id", "winner_seat")
    rows = list(games.filter(boards__isnull=True).values_list(*columns).annotate(Count("id")).order_by())
    matches = _read_matches(games)
    for game_id, first, second, winner in games.filter(boards__isnull=False).values_list("id", *columns):
        match = matches.get(game_id)
        if match is None or match.has_score:
            rows.append((first, second, match.winner if match else winner, 1))
    return rows


def _read_matches(games: GameQuerySet) -> dict[str, Outcome]:
    return {game_id: outcomes[-1][1] for game_id, outcomes in read_duplicate_results(games).items()}


def _verdict(winner: int | None, seat: int) -> str:
    return "drawn" if winner is None else "won" if winner == seat else "lost"


def _feats(games: GameQuerySet, player_ids: Sequence[str]) -> Counter[str]:
    feats: Counter[str] = Counter()
    for side in SIDES:
        sums = {f"{feat}s": Sum(f"{side}_{feat}s", default=0) for feat in FEATS}
        tallies = Tally.objects.filter(game__in=games.filter(**{f"{side}_id__in": player_ids}))
        feats.update(tallies.aggregate(all_deals=Sum("deals", default=0), **sums))
    return feats
