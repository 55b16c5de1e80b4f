"""Sections that are held together keep their tables and their players apart."""

import io
import re
from contextlib import suppress

import pytest
from django.core.management import call_command
from django.urls import reverse
from msgspec.structs import replace

from accounts.announcements.models import Announcement
from accounts.announcements.services import announce
from accounts.models import Player
from piquet_site.core.errors import Conflict, Refusal
from tests.support.background import assert_log_is_sound, at_once, run_sweeps
from tests.support.desk import DeskClient, words_of
from tests.support.notices import told
from tests.support.tournaments import (
    finish_round,
    new_players,
    new_team_event,
    new_tournament,
    play_rounds,
    points_of,
    start_next,
    tournament_of,
)
from tournaments.desk.access import open_desk
from tournaments.desk.admission import admit_listed
from tournaments.files import imports
from tournaments.files.models import Import
from tournaments.models import Section
from tournaments.services import drop_in, entries, organising, results, simulated_festival, simulation
from tournaments.services import teams as team_services
from tournaments.services.advance import advance
from tournaments.services.festivals import Wanted, hold_together


def hold(*wanted, festival=None):
    sections = [Wanted(*each) if isinstance(each, tuple) else Wanted(each) for each in wanted]
    return hold_together("Spring Open", sections, by=None, festival_id=festival.id if festival else "")


def tables_of(tournament_id):
    return [match.table for match in tournament_of(tournament_id).unfinished]


@pytest.fixture
def major(ann, bill):
    return new_tournament([ann, bill, *new_players(2)], "Major", rounds=2)


@pytest.fixture
def minor(cara):
    return new_tournament([cara, *new_players(3)], "Minor", rounds=2)


def test_sections_share_their_pages_announcements_and_codes(major, minor, olga, cara, browser_of, client):
    festival = hold(major, minor)
    start_next(major), start_next(minor)
    assert (tables_of(major), tables_of(minor)) == ([1, 2], [11, 12])
    announce(olga, festival.topic, "Tea is served.")
    assert "Spring Open: Tea is served." in told(cara)
    for path in (
        "festivals/spring-open",
        "festivals/spring-open/screen",
        "tournaments/minor",
        "tournaments/major/screen",
    ):
        assert "Tea is served." in client.get(f"/{path}/").text
    assert "Spring Open" in client.get("/tournaments/").text

    organiser = browser_of(olga)
    assert "4 results are missing." in words_of(organiser.get("/admin/festivals/spring-open/"))
    assert len(organiser.get("/admin/festivals/spring-open/codes/").context["codes"]) == 8
    assert "It became a section: Spring Open, sitting 1, up to table 10." in DeskClient(
        organiser, major
    ).read("tournament-history")
    finish_round(major)
    sections = client.get("/api/v1/festivals/spring-open/").json()["sections"]
    assert [(each["first_table"], each["last_table"], len(each["missing"])) for each in sections] == [
        (1, 10, 0),
        (11, None, 2),
    ]
    assert client.get("/api/v1/festivals/").json()["results"] == [
        {"slug": "spring-open", "name": "Spring Open"}
    ]
    finish_round(minor)
    for subject, rows in {"results": 4, "standings": 8, "prizes": 0}.items():
        assert len(client.get(f"/festivals/spring-open/export/{subject}.csv").text.splitlines()) == 1 + rows
    assert_log_is_sound()


def test_a_section_cannot_grow_or_stray_into_another_s_tables(major, minor, ann):
    festival = hold((major, 1), (minor, 3))
    fifth, sixth = new_players(2)
    entries.admit(major, [fifth], by=None)
    plan = tournament_of(major).plan
    for attempt in (
        lambda: entries.admit(major, [sixth], by=None),
        lambda: entries.enter(major, by=sixth),
        lambda: entries.change_seating(major, ann.player_id, by=None, table=3),
        lambda: organising.change_plan(major, replace(plan, first_table=4), by=None),
    ):
        with pytest.raises(Conflict) as refused:
            attempt()
        assert refused.value.code == "section-tables"

    start_next(major), start_next(minor)
    with pytest.raises(Conflict, match="Minor is playing at table 3"):
        hold((major, 1), (minor, 6), festival=festival)
    hold((major, 21), (minor, 3), festival=festival)
    entries.admit(major, [sixth], by=None)
    finish_round(major), start_next(major)
    assert tables_of(major) == [21, 22, 23]


def test_a_set_up_that_cannot_work_is_refused(major, minor):
    teams = new_team_event(4, boards=3, format="knockout")
    for wanted, problem in [
        ([major], "from 2 to 12"),
        ([major, major], "named twice"),
        ([(major, 5), (minor, 5)], "the same table"),
        ([(major, 1), (minor, 2)], "Major needs 2 tables"),
        ([(teams, 1), (minor, 8)], "Team Cup needs 8 tables"),
    ]:
        with pytest.raises(Refusal, match=problem):
            hold(*wanted)
    assert not Section.objects.exists()
    hold(major, minor)
    with pytest.raises(Conflict, match="Minor is already a section of Spring Open"):
        hold(teams, minor)


def test_an_event_in_play_keeps_its_tables_and_a_ladder_takes_none(major, minor):
    ladder = new_tournament(2, "Ladder", format="ladder")
    start_next(minor)
    hold(major, ladder, minor)
    assert [tournament_of(each).plan.first_table for each in (major, minor)] == [11, 1]
    assert [tournament_of(each).section.last_table for each in (major, ladder, minor)] == [None, None, 10]


def test_every_way_into_two_sections_at_once_is_questioned(major, minor, olga, ann, bill, browser_of, api_of):
    teams = new_team_event(2, boards=1)
    hold(major, minor, teams)
    desk, question = DeskClient(browser_of(olga), minor), "is also in Major, which plays at the same time."
    refused = api_of(ann).post("/api/v1/tournaments/minor/enter/")
    assert (refused.status_code, question in refused.text) == (409, True)
    assert question in admit_listed(open_desk("minor", olga), [ann.player, *new_players(1)])
    assert (len(desk.t.entries), ann.player_id in desk.t.entries) == (5, False)
    assert question in desk.refused("add-spare", player=ann.player_id)
    assert question in desk.go_ahead("admit", name=ann.player.name)
    assert ann.player_id in desk.t.entries
    assert question in DeskClient(desk.client, teams).go_ahead(
        "enter-team", name="Late", squad=[bill.player_id]
    )


def test_holding_together_questions_shared_players_unless_they_sit_apart(major, olga, ann, api_of):
    new_tournament([ann], "Blitz")
    api, sections = api_of(olga), [{"tournament": "major"}, {"tournament": "blitz", "sitting": 2}]
    made = api.post("/api/v1/organise/festivals/", {"name": "Open", "sections": sections}).json()
    sections[1]["sitting"] = 1
    change, path = (
        {"name": "Open", "sections": sections, "seen": made["seen"]},
        "/api/v1/organise/festivals/open/",
    )
    asked = api.put(path, change)
    assert (asked.status_code, "is also in Major" in asked.text) == (409, True)
    assert (
        api.put(path, change | {"accept": re.search(r'"accept":\s*"(\w+)"', asked.text)[1]}).status_code
        == 200
    )
    assert "this has changed" in api.put(path, change).text

    announce(olga, f"festival:{made['id']}", "Words")
    assert api.post(f"{path}separate/", {}).status_code == 204
    assert (Section.objects.count(), Announcement.objects.count(), tournament_of(major).section) == (
        0,
        0,
        None,
    )


def test_nobody_is_seated_twice_without_the_desk_s_word(major, olga, ann, browser_of):
    by_hand = new_tournament([ann, *new_players(1)], "By hand")
    by_itself = new_tournament([ann], "By itself", pace="interval", limit=2)
    evening = new_tournament([ann, *new_players(1)], "Evening", format="drop-in")
    hold(major, (by_hand, None, 2), (by_itself, None, 3), (evening, None, 4))
    start_next(major)
    entries.admit(by_itself, new_players(1), by=None)
    assert not tournament_of(by_itself).rounds
    where = f"{ann.player} is still playing in Major, at table "
    assert where in DeskClient(browser_of(olga), by_itself).read()
    drop_in.pair_now(evening, by=None)
    assert not tables_of(evening)

    desk = DeskClient(browser_of(olga), by_hand)
    desk.do("draft-round", **desk.form("draft-round"))
    assert where in desk.go_ahead("publish-round", **desk.form("publish-round"))
    assert "In two sections at once" in words_of(desk.client.get("/admin/festivals/spring-open/"))
    finish_round(major), finish_round(by_hand)
    advance(by_itself)
    assert tables_of(by_itself) == [21]


def test_the_set_up_page_keeps_what_was_typed(major, minor, olga, browser_of):
    typed = {
        "name": "Spring Open",
        "event": ["major", "minor"],
        "first_table-minor": "x",
        "sitting-minor": "2",
    }
    response = browser_of(olga).post(reverse("festival-new"), typed)
    assert "First table: A valid integer is required." in words_of(response)
    assert [(row["ticked"], row["sitting"]) for row in response.context["rows"]] == [(True, 1), (True, "2")]


def test_a_captain_cannot_field_one_who_is_playing_in_another_section(db):
    match = new_team_event(2, boards=1, format="round-robin")
    key, team = next(iter(tournament_of(match).teams.items()))
    captain, substitute = (Player.objects.get(id=each) for each in team.squad)
    other = new_tournament([substitute, *new_players(1)], "Other")
    hold(match, other)
    start_next(match), start_next(other)
    with pytest.raises(Conflict, match="is still playing in Other, at table 11"):
        team_services.set_line_up(match, 1, key, [substitute.id], by=captain)


def test_a_file_s_events_are_held_together_until_it_is_undone(db, client, tmp_path):
    file = tmp_path / "open.csv"
    file.write_text(
        "event,round,first,second,score\nMajor,1,Ada Ash,Ben Box,104-61\nMinor,1,Cy Cedar,Di Elm,70-101\n"
    )
    call_command(
        "import_results", str(file), "--together", "Old Open", stdout=io.StringIO(), stderr=io.StringIO()
    )
    for path in ("", "screen/", "export/results.csv"):
        assert re.search("Ada Ash.*Di Elm", client.get(f"/festivals/old-open/{path}").text, re.S)
    imports.undo_import(Import.objects.get().id, by=None)
    imports.run_steps()
    assert client.get("/festivals/old-open/").status_code == 404
    assert_log_is_sound()


@pytest.mark.parametrize(("format", "boards"), [("knockout", 2), ("drop-in", 0)])
def test_simulated_sections_share_no_player_and_no_table(db, client, format, boards):
    choices = {"rounds": None, "rules": "classic", "paper": True, "duplicate": False}
    made = simulated_festival.set_up(8, 2, seed=1, format=format, boards=boards, **choices)
    assert client.get("/festivals/simulated-festival/screen/").status_code == 200
    for t in made:
        list(simulation.follow(t.id))
    one, other = (tournament_of(t.id) for t in made)
    assert not {match.table for match in one.matches} & {match.table for match in other.matches}
    assert not set(one.people) & set(other.people)
    assert simulated_festival.summarise_prizes(other)[0]["takers"]


def test_a_festival_s_results_import_as_its_sections(db, client, tmp_path):
    field = new_players(8)
    sections = [
        new_tournament(field[:4], "Major", rounds=2),
        new_tournament(field[4:], "Cup", format="knockout"),
    ]
    hold(*sections)
    for each in sections:
        play_rounds(each)
    exported = client.get("/festivals/spring-open/export/results.csv").content
    # Under their own names, the events would be known as here already.
    (file := tmp_path / "open.csv").write_bytes(exported.replace(b"Major", b"One").replace(b"Cup", b"Two"))
    expected = [(tournament_of(each).plan.format, points_of(each)) for each in sections]
    flags = ["--together", "Again", "--accept", "--repeats", "unrated"]
    call_command("import_results", str(file), *flags, stdout=io.StringIO(), stderr=io.StringIO())
    again = Section.objects.filter(slug="again").order_by("number").values_list("tournament", flat=True)
    assert [(tournament_of(each).plan.format, points_of(each)) for each in again] == expected


def test_a_match_that_is_reopened_at_a_table_given_away_is_questioned(major, minor, olga, browser_of):
    play_rounds(minor, 1)
    hold(major, minor)
    desk = DeskClient(browser_of(olga), minor)
    assert "Table 1 now belongs to Major." in desk.go_ahead("clear-result", round=1, table=1, reason="Replay")


def test_of_two_entries_at_the_same_moment_one_is_refused(transactional_db):
    sections, players = [new_tournament(0, name) for name in ("Major", "Minor")], new_players(4)
    hold(*sections)

    def enter(section, player):
        with suppress(Conflict):
            entries.enter(section, by=player)

    for player in players:
        at_once(*(lambda each=each, player=player: enter(each, player) for each in sections))
    assert sum(len(tournament_of(each).entries) for each in sections) == len(players)


@pytest.mark.parametrize("venue", ["online", "paper"])
def test_a_deciding_game_waits_for_a_player_who_is_at_another_table(olga, browser_of, venue):
    cup = new_team_event(2, format="knockout", venue=venue)
    start_next(cup)
    top = Player.objects.get(id=tournament_of(cup).match_at(1, 1).players[0])
    side = new_tournament([top, *new_players(1)], "Side", rounds=1)
    hold(cup, side)
    start_next(side)
    for table in (1, 2):
        results.enter_result(cup, 1, table, (105, 60), by=None, reason="Set by the desk")

    (decider,) = tournament_of(cup).unfinished
    assert (decider.decider, decider.games) == (True, ())
    desk = DeskClient(browser_of(olga), cup)
    assert "is still playing in Side" in desk.read()
    assert top.name in desk.read("tournament-rounds")
    assert top.name in desk.read("desk-match", *decider.key)

    finish_round(side)
    run_sweeps()
    assert tournament_of(cup).unfinished[0].open_game


def test_the_overview_names_boards_as_the_keypad_does_and_says_who_needs_a_decision(olga, browser_of):
    cup, level = new_team_event(2, substitutes=0), new_tournament(4, "Level", rounds=1, playoff=2)
    hold(cup, level)
    start_next(cup)
    play_rounds(level, 1, lambda t, match: (100, 100))

    page = words_of(browser_of(olga).get(reverse("festival-desk", args=["spring-open"])))

    assert re.search("1 P1 – P3 2 P2 – P4|1 P3 – P1 2 P4 – P2", page)
    assert "settle a tie" in page
