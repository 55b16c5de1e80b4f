"""A player's own pages at an event, which a personal code opens too: a drop-in's choices, and a captain's line-up."""

from urllib.parse import urlsplit

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.codes.access import acting_player
from accounts.models import Player, User
from accounts.signin.access import visitor
from games.domain.paper_sheet import MOST_POINTS
from games.web.posting import FormState, press, read_points, submit
from tournaments import actions
from tournaments.domain.evolve import TOURNAMENT
from tournaments.presenters.evening import Evening, list_opponents
from tournaments.presenters.line_ups import read_line_up
from tournaments.presenters.participation import Participation
from tournaments.services.entrants import entrants_by_id
from tournaments.services.queries import find_tournament
from tournaments.services.writing import player_id_of

from .strip import describe_strip


@never_cache
def own_page(request: HttpRequest, slug: str, form: FormState | None = None) -> HttpResponse:
    """Show the strip, and at a drop-in whom to play and a game to record. `?strip` gives the strip alone."""
    tournament, t = find_tournament(slug)
    if "strip" in request.GET:
        strip = {"tournament": tournament, "t": t} | describe_strip(request, t)
        return render(request, "tournaments/parts/you.html", strip)
    players = entrants_by_id(t)
    context = describe_strip(request, t, players)
    evening = Evening(t, players)
    present = evening.present if context["part"].is_at_drop_in else []
    context |= {
        "tournament": tournament,
        "t": t,
        "topic": TOURNAMENT.stream(t.id),
        "evening": evening,
        "others": [(each, why) for each, why in present if each.id != context["me"] and not each.bot],
        "opponents": [("", _("Choose…")), *list_opponents(t, context["me"], players)],
        "most_points": MOST_POINTS,
        "form": form,
    }
    return render(request, "tournaments/you.html", context)


@require_POST
def act(request: HttpRequest, slug: str, name: str) -> HttpResponse:
    if (action := actions.AT_A_DROP_IN.get(name)) is None:
        raise Http404
    own_url = reverse("tournament-you", args=[slug])
    if (actor := _find_actor(request)) is None:
        messages.warning(request, _("We do not know who you are, so that was not done."))
        return _ask_for_code(own_url)
    key, data = find_tournament(slug)[0].id, request.POST.dict()
    if action is not actions.Record:
        press(request, action, data, key, actor)
        match = Participation(find_tournament(slug)[1], player_id_of(actor)).match
        if match and match.open_game and not match.paper and action is not actions.Pause:
            return redirect("game", match.open_game.id)
        # The strip is on the event's pages too, and whoever pressed it there stays there.
        page = reverse("tournament", args=[slug])
        came_from = urlsplit(request.headers.get("Referer", own_url)).path
        return redirect(page if came_from.startswith(page) and not came_from.startswith(own_url) else own_url)
    game = {"opponent": data.get("opponent"), "totals": read_points(request), "insist": "insist" in data}
    form = submit(request, action, game, key, actor, done=_("The game is recorded."))
    return own_page(request, slug, form) if form.refusal else redirect(own_url)


@never_cache
def line_up_page(request: HttpRequest, slug: str) -> HttpResponse:
    if (actor := _find_actor(request)) is None:
        return _ask_for_code(request.path)
    tournament, t = find_tournament(slug)
    problem, typed = "", {}
    if request.method == "POST":
        action = actions.LineUp if "round" in request.POST else actions.OrderSquad
        chosen = request.POST.getlist("players")
        data = request.POST.dict() | {"players": chosen}
        form = submit(request, action, data, t.id, actor, done=_("That is saved."))
        if not form.refusal:
            return redirect(request.path)
        t, problem = find_tournament(slug)[1], form.problem
        if form.refusal.code != "changed":
            typed["typed_boards" if action is actions.LineUp else "typed_order"] = chosen
    line_up = read_line_up(Participation(t, player_id_of(actor)), entrants_by_id(t), **typed)
    context = {"tournament": tournament, "problem": problem, "line_up": line_up}
    return render(request, "tournaments/line_up.html", context)


def _find_actor(request: HttpRequest) -> User | Player | None:
    return visitor(request) or acting_player(request)


def _ask_for_code(then: str) -> HttpResponse:
    return redirect(f"{reverse('hall-code')}?{urlencode({'next': then})}")
