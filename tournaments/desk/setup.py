"""The pages on which a tournament is made, copied and changed."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils import formats, timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from msgspec.structs import replace

from accounts.club.middleware import club_of
from accounts.models import Club, User
from accounts.signin.access import signed_in
from games.services.usual_terms import usual_terms
from piquet_site.core.actions import Action
from piquet_site.core.once import acts_once
from piquet_site.core.pages import admin_page, refusals_on
from piquet_site.core.transactions import writing
from tournaments.domain.evolve import TOURNAMENT
from tournaments.domain.state import TournamentState
from tournaments.models import Tournament
from tournaments.pairing import count_all_play_all
from tournaments.presenters.labels import describe_format
from tournaments.services import organising
from tournaments.services.labels import show_points
from tournaments.services.prizes import copy_prizes
from tournaments.services.queries import find_tournament

from . import services, timing
from .access import Desk, at_desk, on_club_time, open_desk
from .forms import Setup
from .presets import PRESETS, Preset
from .titles import move_date
from .wall_clock import WEEK

_MINUTE = timedelta(minutes=1)
#: Each is given a tournament's id and its copy, counts the copy wherever the original counts, and names where.
counters_of_copies: list[Callable[[str, Tournament, User], list[str]]] = []


class Create(Action):
    """Make the tournament that a valid set-up page asks for, and return its slug."""

    creates = True

    def perform(self, request: HttpRequest, setup: Setup, source: TournamentState | None) -> str:
        user, chosen = signed_in(request), setup.event.cleaned_data
        with writing():
            t = services.create_event(setup.title, setup.plan, setup.details, chosen["directors"], by=user)
            if source and chosen["same_players"] and (left_out := services.copy_entries(source, t, by=user)):
                text = _("These players could not be entered: %s.")
                messages.warning(request, text % ", ".join(map(str, left_out)))
            if source:
                copy_prizes(source, t.id, by=user)
            if chosen["computers"]:
                services.add_computers(find_tournament(t.slug)[1], chosen["computers"], by=user)
        _report_dropped_tie_breaks(request, setup)
        return t.slug


@on_club_time
def new_tournament(request: HttpRequest) -> HttpResponse:
    """The form starts from a `?preset=`, or with `?copy=slug` as that tournament, moved on by whole weeks."""
    data = request.POST if request.method == "POST" else None
    source, context = None, {}
    if slug := request.GET.get("copy", ""):
        row, source = find_tournament(slug)
        setup = _copy(data, row, source)
    else:
        preset = PRESETS.get(request.GET.get("preset", "")) or next(iter(PRESETS.values()))
        earlier = PRESETS.get(request.POST.get("earlier_preset", ""))
        setup = _start_from(None if earlier else data, preset, club_of(request))
        kept = _keep_answers(_start_from(data, earlier, club_of(request)), setup) if earlier else set()
        context = {
            "presets": PRESETS,
            "preset": next(key for key, each in PRESETS.items() if each is preset),
            "has_details": bool(kept & organising.DETAIL_LENGTHS.keys()),
        }
    if not setup.is_valid():
        return _page(request, _("New tournament"), setup, **context)
    # After Back, the same page with other answers makes another tournament.
    scope = request.user.pk, request.get_full_path(), sorted(request.POST.lists())
    slug = Create(data=request.POST).run(scope, request, setup, source)
    if source:
        _count_copy(request, source, find_tournament(slug)[0])
    return redirect("desk", slug)


@at_desk
@acts_once
def edit_settings(request: HttpRequest, desk: Desk) -> HttpResponse:
    if request.method != "POST":
        return _page(request, _("Settings"), _open_settings(None, desk), tournament=desk.tournament)
    # Read again under the lock, so that nothing can change between the comparison and the save.
    with writing(lock=TOURNAMENT.stream(desk.t.id)):
        desk = open_desk(desk.t.slug, desk.user)
        setup = _open_settings(request.POST, desk)
        if setup.is_valid():
            with refusals_on(setup.event):
                directors = setup.event.cleaned_data.get("directors")  # Only an organiser is asked.
                services.change_settings(
                    desk.t, setup.title, setup.plan, setup.details, directors, by=desk.user
                )
                messages.success(request, _("The settings are saved."))
                _report_dropped_tie_breaks(request, setup)
                return redirect("desk", desk.t.slug)
    return _page(request, _("Settings"), setup, tournament=desk.tournament)


@require_POST
@on_club_time
def proposal(request: HttpRequest) -> HttpResponse:
    """Describe the tournament that the form would make. Nothing is saved."""
    setup = Setup(request.POST)
    context = _propose(setup) if setup.is_valid() else {"problems": _list_problems(setup)}
    return render(request, "tournaments/desk/proposal.html", context)


def _start_from(data: QueryDict | None, preset: Preset, club: Club) -> Setup:
    today = timezone.localdate()
    title = preset.title % {"day": formats.date_format(today, "MONTH_DAY_FORMAT")}
    plan = replace(preset.plan, terms=usual_terms(club))
    return Setup(data, preset=plan, without=["same_players"], title=title, named_for=today)


def _keep_answers(old: Setup, new: Setup) -> set[str]:
    """Start one preset's page with what was changed on another's, and name those fields."""
    # The format is the preset's to say, and so is the venue where the two differ in it.
    presets = {"format"} | ({"venue"} if old.plan.venue != new.plan.venue else set())
    kept = set()
    for sent, form in zip(old.forms, new.forms, strict=True):
        for name in set(sent.changed_data) - presets:
            if not (sent[name].is_hidden or sent[name].data is None):
                form.initial[name] = sent[name].data
                kept.add(name)
    return kept


def _copy(data: QueryDict | None, row: Tournament, source: TournamentState) -> Setup:
    weeks = max(-((row.date - timezone.now() + timedelta(hours=12)) // WEEK), 1)
    title, day = str(row), timezone.localdate(row.date) + WEEK * weeks
    # The name may give the day of play, or the day on which the event was made.
    moved = (move_date(title, timezone.localdate(each), day) for each in (row.date, source.created_at))
    return Setup(
        data,
        plan=organising.copy_plan(source.plan),
        weeks_later=weeks,
        # An event that runs by itself would start at this time, which the original never did.
        usual_start=row.date if source.plan.pace == "manual" else None,
        title=next((each for each in moved if each != title), title),
        named_for=day,
        **_initial_answers(source),
    )


def _count_copy(request: HttpRequest, source: TournamentState, copy: Tournament) -> None:
    """This comes after the copy's own transaction, since a league is locked before any tournament."""
    for count in counters_of_copies:
        for name in count(source.id, copy, signed_in(request)):
            messages.info(request, _("This night counts in “%s”, as the one that you copied does.") % name)


def _open_settings(data: QueryDict | None, desk: Desk) -> Setup:
    setup = Setup(
        data,
        plan=desk.t.plan,
        begun=bool(desk.t.rounds or desk.t.opened_at),
        without=["same_players", "computers", *([] if desk.user.is_organiser else ["directors"])],
        title=str(desk.tournament),
        **_initial_answers(desk.t),
    )
    setup.guard_against_changes()
    return setup


def _report_dropped_tie_breaks(request: HttpRequest, setup: Setup) -> None:
    if setup.drops_tie_breaks:
        messages.info(request, _("Buchholz is left out, as it breaks no ties when all play all."))


def _initial_answers(t: TournamentState) -> dict[str, Any]:
    people = {"directors": list(t.directors), "players": len(t.field) if len(t.field) > 1 else None}
    return people | organising.read_details(t)


def _page(request: HttpRequest, title: str, setup: Setup, **context: Any) -> HttpResponse:
    context |= {"setup": setup, "form": setup.event, "times": setup.schedule}
    return admin_page(request, "tournaments/desk/setup.html", title, **context)


def _list_problems(setup: Setup) -> list[str]:
    """List what is wrong with the answers as a whole. A field that is half typed is not mentioned."""
    impossible = setup.event["players"].errors if setup.event.has_error("players", "impossible") else ()
    return [*map(str, setup.event.non_field_errors()), *map(str, impossible)]


def _propose(setup: Setup) -> dict[str, Any]:
    plan, players, rounds = setup.plan, setup.players, setup.rounds
    takes = timing.estimate_event(plan, rounds) if rounds and plan.pace != "times" else None
    return {
        "new_title": setup.title if setup.title != setup.event.cleaned_data["title"] else "",
        "plan": plan,
        "win": show_points(plan.scheme.win),
        "drops_tie_breaks": setup.drops_tie_breaks,
        "format": describe_format(plan),
        "rounds": None if plan.stage.has_chosen_rounds else rounds,
        "match_minutes": timing.estimate_match(plan) // _MINUTE,
        "call_minutes": plan.round_length and plan.round_length // 60,
        "finish": takes and (plan.starts_at or timezone.now()) + takes,
        "starts_now": plan.starts_at is None,
        "overruns": takes and setup.available and takes > setup.available,
        "players": players,
        "all_play_all": players and timing.suits_round_robin(plan, players) and count_all_play_all(players),
    }
