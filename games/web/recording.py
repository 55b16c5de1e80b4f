"""The page on which a game played with real cards is recorded, by a login or a personal code."""

from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.db.models import Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.club.middleware import club_of
from accounts.codes.access import acting_player
from accounts.models import Player
from accounts.signin.access import require_organiser, signed_in
from games import engine, labels
from games.actions import recording as actions
from games.domain.play import GAME
from games.eventlog import store
from games.models import Game
from games.services import contexts, recording
from games.services.paper import DoubtfulTotals
from games.services.usual_terms import usual_terms
from piquet_site.core.errors import Refusal

from .access import require_player_id
from .posting import FormState, press, read_points, submit

#: So many opponents are one tap away. The rest are in a list.
_NEAREST = 8
#: The inputs that are folded away until one has an error or has been changed.
_FURTHER = ("played_at", "rule_set", "winner")


@never_cache
def record(request: HttpRequest) -> HttpResponse:
    """Record your own game. With `?others`, an organiser records that of two other players."""
    player = acting_player(request)
    if player is None:
        return render(request, "games/recording/who.html", status=403 if request.method == "POST" else 200)
    if for_others := "others" in request.GET:
        require_organiser(signed_in(request))
    usual = {
        "played_at": club_of(request).day_of(timezone.now()).isoformat(),
        "rule_set": usual_terms(club_of(request)).rule_set,
    }
    form = FormState(usual | {"opponent": request.GET.get("opponent", "")})
    if request.method == "POST":
        form = _submit(request, None if for_others else player)
        if not form.refusal:
            return _lead_on(request, form.result, for_others=for_others)
    context = {
        "form": form,
        "player": player,
        "for_others": for_others,
        "is_unusual": any(form.errors.get(n) or form.values.get(n, "") != usual.get(n, "") for n in _FURTHER),
        "is_questioned": isinstance(form.refusal, DoubtfulTotals | recording.RecordedAlready),
        "today": usual["played_at"],
        "rule_sets": [(name, labels.name_rule_set(name)) for name in engine.RULE_SETS],
        "ladders": contexts.find_ladders().name_ladders(None if for_others else player.id),
        **_name_seats(for_others=for_others),
        **_list_choices(player, for_others=for_others),
    }
    return render(request, "games/recording/record.html", context)


@require_POST
def withdraw(request: HttpRequest, game_id: str) -> HttpResponse:
    press(request, actions.WithdrawRecord, {}, game_id, require_player_id(request, store.load(GAME, game_id)))
    messages.success(request, _("The game is taken back."))
    return redirect("record-game")


@require_POST
def accept(request: HttpRequest, game_id: str) -> HttpResponse:
    press(request, actions.AcceptReport, {"totals": read_points(request)}, game_id, signed_in(request))
    return redirect("game", game_id)


@require_POST
def correct_date(request: HttpRequest, game_id: str) -> HttpResponse:
    data = {name: request.POST.get(name, "") for name in ("day", "seen")}
    press(request, actions.CorrectDate, data, game_id, signed_in(request))
    messages.success(request, _("The date is saved."))
    return redirect("game", game_id)


def _submit(request: HttpRequest, player: Player | None) -> FormState:
    sent = request.POST
    first = player.id if player else sent.get("player", "")
    second = sent.get("other") or sent.get("opponent", "")
    if sent.get("opponent", second) not in ("", second):
        problem = _("You have chosen two opponents. Choose one.")
        return FormState(sent.dict(), {"other": problem}, Refusal("invalid", problem))
    if not all(Player.objects.filter(id=each).exists() for each in (first, second)):
        problem = _("Choose your opponent.") if player else _("Choose both players.")
        return FormState(sent.dict(), {"other" if first else "player": problem}, Refusal("invalid", problem))
    data: dict[str, Any] = {
        name: sent[name] for name in ("played_at", "rule_set", "ladder") if sent.get(name)
    }
    data |= {"players": [first, second], "rated": "friendly" not in sent, "insist": "insist" in sent}
    if "pad" in sent:
        data["pad"] = True
    elif winner := sent.get("winner"):
        data["winner"] = None if winner == "draw" else winner
    if any(read_points(request)) or not data.keys() & {"pad", "winner"}:
        data["totals"] = read_points(request)
    form = submit(request, actions.RecordGame, data)
    errors = dict(form.errors)
    if "totals" in errors:
        errors = {"first": _("Leave the totals empty to keep the score on the pad.")}
    for name in {"first", "second"} & form.errors.keys():
        if not sent.get(name):
            errors[name] = _("Type both totals. If you have none, leave both empty and say below who won.")
    if form.refusal and form.refusal.code == "bad-date":
        errors = {"played_at": form.refusal.message}
    return replace(form, errors=errors)


def _lead_on(request: HttpRequest, game_id: str, *, for_others: bool) -> HttpResponse:
    """Go to the game; but an organiser, who may have a pile of slips, gets the form again."""
    game = Game.objects.with_players().filter(id=game_id).first()
    if not (for_others and game and game.outcome):
        return redirect("paper-table", game_id)
    result = labels.describe_outcome(game.outcome, (game.first.name, game.second.name))
    messages.success(request, _("%(game)s is recorded. %(result)s") % {"game": game, "result": result})
    return redirect(request.get_full_path())


def _name_seats(*, for_others: bool) -> dict[str, Any]:
    if for_others:
        totals, winners = (
            (_("First total"), _("Second total")),
            (_("The first player"), _("The second player")),
        )
    else:
        totals, winners = (_("Your total"), _("Their total")), (_("I did"), _("My opponent did"))
    return {"total_labels": totals, "winners": [("", "–"), *enumerate(winners), ("draw", _("It was a draw"))]}


def _list_choices(player: Player, *, for_others: bool) -> dict[str, Any]:
    """List the possible opponents: those played most lately first, as buttons."""
    people = list(Player.objects.people().active().exclude(id=player.id))
    latest: dict[str, Any] = {}
    pairs = Game.objects.of(player.id).values_list("first_id", "second_id").annotate(at=Max("created_at"))
    for first, second, at in () if for_others else pairs.order_by("-at")[: 4 * _NEAREST]:
        latest.setdefault(second if first == player.id else first, at)
    places = {player_id: place for place, player_id in enumerate(latest)}
    by_use = sorted(people, key=lambda each: places.get(each.id, len(places)))
    nearest = [] if for_others else by_use[:_NEAREST]
    listed = [(each.id, each.name) for each in people] if len(people) > len(nearest) else []
    return {"nearest": nearest, "listed": listed and [("", "–"), *listed], "has_others": bool(people)}
