"""What a secretary does between an import and its undoing, and with the club's own spreadsheets."""

import pytest
from django.core.management import CommandError

from accounts.membership.services import merge
from accounts.models import Player, Rating
from accounts.personal.erasure import erase_player
from accounts.ratings.services import rebuild_ratings, update_ratings
from games.eventlog import store
from games.models import Game
from tests.support.background import assert_log_is_sound, run_sweeps
from tournaments.models import Tournament
from tournaments.services import results

pytestmark = pytest.mark.django_db

SPRING = """event,date,round,first,second,score
,2024-01-01,,Una Lee,Eve Elm,100-9
Spring,2024-03-01,1,Una Lee,Bo Ray,104-61
Spring,2024-03-01,1,Cy Fox,Eve Elm,75-101
"""


def named(name):
    return Player.objects.get(name=name)


def correct(olga):
    results.enter_result(Tournament.objects.get().id, 1, 1, (61, 104), by=olga, reason="Misread.")


def erase(olga):
    erase_player(olga, named("Eve Elm"))


def merge_into_a_member(olga):
    merge(olga, named("Eve Elm"), Player.objects.create(name="Mrs Oak"))


@pytest.mark.parametrize("change", [correct, erase, merge_into_a_member])
def test_a_changed_import_is_reported_not_imported_twice_and_undone(load, command, olga, tmp_path, change):
    done = load(SPRING)
    change(olga)
    run_sweeps()
    update_ratings()
    command("report", "spring", tmp_path / "spring.html")
    assert "Spring: first is" in command("verify", tmp_path / "spring.html")
    if change is erase:
        assert "Eve Elm" not in (tmp_path / "spring.html").read_text("utf-8")

    if change is merge_into_a_member:
        assert load(SPRING)["games"] == 0
    else:
        with pytest.raises(CommandError, match="Games that the club has already"):
            load(SPRING)
        load(SPRING, "--dry-run")
        assert "this will be a second" in command.said

    command("undo_import", done["import"])
    update_ratings()
    assert (Game.objects.count(), Tournament.objects.count(), Rating.objects.count()) == (0, 0, 0)
    assert list(rebuild_ratings(check=True)) == []
    assert_log_is_sound()


@pytest.mark.parametrize("extension", ["csv", "xlsx"])
def test_the_members_file_changes_nothing_when_imported(load, command, client, olga, tmp_path, extension):
    load(SPRING)
    update_ratings()
    details = {
        "phone": "+44 1234",
        "notes": "Paid.\nOwes tea.",
        "tags": ["junior"],
        "columns": {"Town": "Ely"},
    }
    Player.objects.create(name="=Zoë Müller", email="zoe@example.org", starting_rating=1620, **details)
    Player.objects.create(name="Visiting Vi", is_visitor=True)
    client.force_login(olga)
    (file := tmp_path / f"members.{extension}").write_bytes(client.get(f"/admin/members.{extension}").content)
    before = list(Player.objects.values())

    done = command("import_players", file, "--json")

    assert list(Player.objects.values()) == before
    assert (done["new"], done["updated"]) == (0, 0)


def test_an_import_keeps_no_finished_event_in_memory(load):
    load(SPRING)

    assert f"tournament:{Tournament.objects.get().id}" not in {stream for stream, _evolve in store._folds}
