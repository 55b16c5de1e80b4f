"""The home page. Each app draws a reader's next steps through a tag of its own; the club's news is read here."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.club.middleware import club_of
from accounts.club.models import Club
from accounts.ratings.queries import find_played_rule_sets, ranking
from games.models import Game
from games.services.usual_terms import usual_terms
from tournaments.leagues.models import League
from tournaments.presenters.podium import last_podiums

#: A set and a sequence, fanned on the baize.
_HAND = ["AS", "AD", "AC", "TH", "JH", "QH", "KH"]
_LEADERS, _TABLES, _RESULTS, _PODIUMS, _LEAGUES = 5, 6, 5, 3, 4


def home(request: HttpRequest) -> HttpResponse:
    club, games = club_of(request), Game.objects.with_players()
    context = {
        "hand": _HAND,
        "terms": usual_terms(club),
        "leagues": League.objects.filter(in_season=True)[:_LEAGUES],
        "tables": games.filter(status=Game.Status.PLAYING, paper=False)[:_TABLES],
        # What the computer plays or wins is no news.
        "results": games.with_a_score()
        .filter(first__bot="", second__bot="")
        .order_by("-played_at", "id")[:_RESULTS],
        "podiums": [each for each in last_podiums(_PODIUMS) if not each[1].steps[0].places[0].player.bot],
        **_read_leaders(club),
    }
    return render(request, "home.html", context)


def _read_leaders(club: Club) -> dict[str, Any]:
    """Rank by the usual rules, if anybody has played by them. A new club's leaders are all provisional."""
    played = find_played_rule_sets()
    rule_set = club.rule_set if club.rule_set in played else next(iter(played))
    standings = ranking(rule_set)
    leaders = [each for each in standings if each.is_ranked] or standings
    return {
        "leaders": leaders[:_LEADERS],
        "leaders_rule_set": rule_set,
        "has_many_rule_sets": len(played) > 1,
    }
