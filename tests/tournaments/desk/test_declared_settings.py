"""One declaration puts a setting on the page, in the API, in the checks and in History."""

import json

import pytest
from msgspec.structs import replace

from piquet_site.core.errors import Refusal
from tests.support.desk import filled_in
from tests.support.tournaments import start_next, tournament_of
from tournaments.desk.history.plans import compare_plans
from tournaments.domain.plan import Plan
from tournaments.formats import FORMATS, Format, Stage
from tournaments.models import Tournament
from tournaments.services import organising
from tournaments.services.settings import SETTINGS, Flag, Number

NEW = "/admin/tournaments/tournament/add/"
API = "/api/v1/organise/tournaments/"
NUMBERS = [name for name, setting in SETTINGS.items() if isinstance(setting, Number)]


@pytest.mark.parametrize("section", ["main", "rules", "matches", "duplicate", "times", "entries", "scoring"])
def test_a_field_of_the_plan_is_offered_once_it_is_declared(monkeypatch, olga, browser_of, api_of, section):
    monkeypatch.setitem(SETTINGS, "by_arrangement", Flag("Players arrange it", section=section))
    client = browser_of(olga)
    page = client.get(NEW)
    assert page.text.count('name="by_arrangement"') == 1
    client.post(NEW, filled_in(page, by_arrangement=True))
    made = tournament_of(Tournament.objects.get().id)
    assert made.plan.by_arrangement
    changed = api_of(olga).patch(f"{API}{made.slug}/", {"settings": {"by_arrangement": False}}, format="json")
    assert changed.json()["settings"]["by_arrangement"] is False
    assert "Players arrange it: no" in compare_plans(made.plan, tournament_of(made.id).plan)[1]


@pytest.mark.parametrize("name", NUMBERS)
def test_a_plan_is_held_to_the_declared_bounds(name):
    setting = SETTINGS[name]
    for value in (setting.least, setting.most):
        organising.check_plan(Plan(**{name: value}))
    for value in (setting.least - 1 - (setting.least - 1 == setting.empty), setting.most + 1):
        with pytest.raises(Refusal, match=f"“{name}” must be from {setting.least} to {setting.most}"):
            organising.check_plan(Plan(**{name: value}))


def test_fixed_and_internal_settings_cannot_change_once_play_has_begun(desk_of):
    desk = desk_of(4)
    start_next(desk.id)
    for change in ({"board_cap": 7}, {"seed": "another"}):
        with pytest.raises(Refusal, match="once play has begun"):
            organising.change_plan(desk.id, replace(desk.t.plan, **change), by=None)
    organising.change_plan(desk.id, replace(desk.t.plan, margin_cap=7), by=None)
    assert desk.t.plan.margin_cap == 7


def test_a_new_format_is_offered_with_the_settings_that_it_uses(monkeypatch, olga, browser_of):
    class Toy(Stage):
        has_chosen_rounds, allows_playoff = True, False

    monkeypatch.setitem(FORMATS, "toy", Format("toy", "Toy", Toy))
    client = browser_of(olga)
    page = client.get(NEW)
    assert '<option value="toy">Toy</option>' in page.text
    fields = page.context["form"].fields
    shown = {name: json.loads(fields[name].widget.attrs["data-only-when"]) for name in ("rounds", "playoff")}
    assert ("toy" in shown["rounds"]["format"], "toy" in shown["playoff"]["format"]) == (True, False)
    client.post(NEW, filled_in(page, format="toy", rounds=7, playoff=4))
    plan = tournament_of(Tournament.objects.get().id).plan
    assert (plan.format, plan.rounds, plan.playoff) == ("toy", 7, 0)
