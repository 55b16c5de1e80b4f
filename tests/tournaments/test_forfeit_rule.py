"""However a tournament is made, a forfeit in it counts as the worst defeat."""

from functools import partial
from types import SimpleNamespace

from django.core.management import call_command

from tests.support.desk import filled_in
from tests.support.leagues import new_league, open_next
from tests.support.tournaments import new_players, new_tournament, start_next, tournament_of
from tournaments.domain import events
from tournaments.domain.standings import find_standings
from tournaments.models import Tournament
from tournaments.services import entries, results, simulation
from tournaments.standings import TieBreak

NEW = "/admin/tournaments/tournament/add/"


def margins(tournament_id):
    rows = find_standings(tournament_of(tournament_id), (TieBreak.MARGIN,))
    return [row.tie_breaks[TieBreak.MARGIN].value for row in rows]


def forfeit_first_match(tournament_id):
    if not tournament_of(tournament_id).rounds:
        entries.admit(tournament_id, new_players(2), by=None)
        start_next(tournament_id)
    results.forfeit(tournament_id, 1, 1, 0, by=None, reason="Gone")
    return margins(tournament_id)


def test_by_the_form(olga, browser_of):
    client = browser_of(olga)
    client.post(NEW, filled_in(client.get(NEW)))
    assert forfeit_first_match(Tournament.objects.get().id) == [50, -100]


def test_as_a_copy_of_one_with_the_old_rule(olga, browser_of, monkeypatch):
    with monkeypatch.context() as patch:
        older = SimpleNamespace(Created=partial(events.Created, strict_forfeits=False))
        patch.setattr("tournaments.services.organising.e", older)
        old = new_tournament([])
    assert forfeit_first_match(old) == [0, 0]
    client, url = browser_of(olga), f"{NEW}?copy=winter-cup"
    client.post(url, filled_in(client.get(url), same_players=False))
    assert forfeit_first_match(Tournament.objects.exclude(id=old).get().id) == [50, -100]


def test_by_the_api(olga, browser_of):
    asked = {"name": "Cup", "settings": {"venue": "paper"}}
    assert (
        browser_of(olga).post("/api/v1/organise/tournaments/", asked, "application/json").status_code == 201
    )
    assert forfeit_first_match(Tournament.objects.get().id) == [50, -100]


def test_as_a_division(db):
    (division,) = open_next(new_league(2)).tournaments
    assert forfeit_first_match(division) == [50, -100]


def test_by_import(db, tmp_path):
    sheet = tmp_path / "past.csv"
    sheet.write_text("round,first,second,first_score,second_score,outcome\n1,Ada,Ben,,,second forfeits\n")
    call_command("import_results", sheet, "--slug", "past")
    assert margins(Tournament.objects.get().id) == [50, -100]


def test_by_simulation(db):
    t = simulation.set_up(2, rounds=1, format="swiss", rules="classic", seed=1, paper=True, duplicate=False)
    assert t.rounds
    assert forfeit_first_match(t.id) == [50, -100]
