from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from accounts import registries
from accounts.membership.services import claim
from accounts.ratings.queries import Standing, find_played_rule_sets, ranking
from accounts.ratings.views import rating_panel
from accounts.signin.access import signed_in
from piquet_site.core.names import plain_name
from piquet_site.core.pages import page_of

from .details import label_tag, tags_of
from .models import Player, Status
from .services import records_of

_FULL_WIDTH = 50


def player_list(request: HttpRequest) -> HttpResponse:
    """Everybody, in the order of one rule set's ratings."""
    rule_sets = find_played_rule_sets()
    shown = asked if (asked := request.GET.get("rules", "")) in rule_sets else next(iter(rule_sets))
    rows: list[tuple[int | None, Player, Standing | None]] = [
        (rank if standing.is_ranked else None, standing.player, standing)
        for rank, standing in enumerate(ranking(shown), 1)
    ]
    rated = {player.id for _rank, player, _standing in rows}
    rows += [(None, each, None) for each in Player.objects.members() if each.id not in rated]
    if query := request.GET.get("q", "").strip():
        wanted = plain_name(query)
        rows = [row for row in rows if wanted in plain_name(row[1].name)]
    page = page_of(request, rows, 100)
    context = {"page": page, "rule_sets": rule_sets, "shown": shown, "query": query}
    return render(request, "accounts/players.html", context)


def player_page(request: HttpRequest, player_id: str) -> HttpResponse:
    player = get_object_or_404(
        Player.objects.exclude(status=Status.UNLISTED).select_related("user"), id=player_id
    )
    if player.merged_into_id:
        return redirect(player)
    player_ids = records_of(player)
    beside: list[str] = []
    below: list[str] = []
    for section in sorted(registries.page_sections.values(), key=lambda section: section.order):
        drawn = render_to_string(section.template, section.context(request, player_ids), request)
        (beside if section.order < _FULL_WIDTH else below).append(drawn)
    context = {
        "player": player,
        "beside": beside,
        "below": below,
        "tags": [label_tag(tag) for tag in tags_of([player])[player.id]],
        **rating_panel(request, player),
    }
    return render(request, "accounts/player.html", context)


@login_required
def claim_record(request: HttpRequest, player_id: str) -> HttpResponse:
    record = get_object_or_404(Player, id=player_id)
    if request.method != "POST":
        return render(request, "accounts/claim.html", {"record": record})
    claim(signed_in(request), record)
    messages.success(request, _("An organiser will look at your claim, and you will get a notice."))
    return redirect(record)
