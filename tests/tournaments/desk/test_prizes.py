"""An event's prizes, from the page that lists them to its report."""

import re

import pytest

from accounts.models import Player
from accounts.personal.erasure import erase_player
from games.services.verifying import check_report
from tests.support.background import assert_log_is_sound
from tests.support.desk import DeskClient, words_of
from tests.support.notices import told
from tests.support.tournaments import new_players, new_team_event, new_tournament, play_rounds, tournament_of
from tournaments.presenters.prizes import read_prizes
from tournaments.reports.collecting import collect_event
from tournaments.reports.making import write_report
from tournaments.services import results
from tournaments.services.prizes import TypedPrize, set_prizes

PRIZES = [TypedPrize("Cup"), TypedPrize("Plate", 2), TypedPrize("Best junior", tag="Junior")]


def tag(*names, tags=("junior",)):
    Player.objects.filter(name__in=names).update(tags=list(tags))


def takers(tournament_id):
    return [" ".join(map(str, each.takers)) for each in read_prizes(tournament_of(tournament_id)).awards]


def post_rows(desk, *rows, **more):
    cells = [(*row, "", "", "", "")[:5] for row in rows]
    columns = dict(zip(TypedPrize._fields, zip(*cells, strict=True), strict=True))
    return desk.client.post(desk.url("desk-prizes"), columns | more)


@pytest.fixture
def desk(olga, browser_of):
    """P1 to P4 finish in that order. P1, P3 and P4 are juniors."""
    cup = new_tournament(4, format="round-robin")
    tag("P1", "P3", "P4")
    set_prizes(cup, PRIZES, by=olga)
    return DeskClient(browser_of(olga), cup)


def test_the_list_is_on_every_page_and_in_every_file(desk, client):
    assert takers(desk.id) == ["", "", ""]
    play_rounds(desk.id)
    assert takers(desk.id) == ["P1", "P2", "P3"]
    for page in (["tournament-prizes"], ["desk-print", "prizes"], ["desk-prizes"]):
        assert "Best junior Place 1 · junior P3" in desk.read(*page)
    assert "Best junior P3" in desk.read("tournament-screen")
    assert '"Best junior","Place 1 · junior","P3",1' in desk.get("tournament-file", "prizes", "csv").text
    history = desk.read("tournament-history")
    assert "The prizes were listed: Cup (Place 1 overall);" in history
    assert "The tag “junior” was noted for the prizes: P1, P3, P4." in history
    listed = client.get(f"/api/v1/tournaments/{desk.slug}/prizes/").json()
    assert listed["final"]
    assert [each["takers"][0]["name"] for each in listed["prizes"]] == ["P1", "P2", "P3"]
    assert_log_is_sound()


@pytest.mark.parametrize("rounds", [2, 3])
def test_a_report_rebuilds_the_prizes_with_no_query(desk, rounds, django_assert_num_queries):
    play_rounds(desk.id, rounds)
    page, junior = write_report(collect_event(desk.id)), takers(desk.id)[2]
    assert re.search(r"Best junior</strong>.*?<span>(P\d)</span>", page, re.S)[1] == junior.split()[0]
    with django_assert_num_queries(0):
        check_report(page.encode())


def test_a_junior_who_grows_up_keeps_the_prize_until_the_tags_are_read_again(desk):
    play_rounds(desk.id)
    tag("P3", tags=[])
    results.enter_result(desk.id, 1, 1, (110, 60), by=None, reason="Misread")
    results.enter_result(
        desk.id, 1, 1, desk.t.rounds[0].matches[1].counted[0].totals, by=None, reason="Again"
    )
    set_prizes(desk.id, [*PRIZES[:2], TypedPrize("Junior Shield", tag="junior")], by=None)
    assert takers(desk.id)[2] == "P3"
    assert "P3" in words_of(desk.get("tournament-filter", tag="junior"))

    seen = desk.get("desk-prizes").context["seen"]
    asked = desk.go_ahead("read-tags-again", seen=seen)
    assert "P4 now takes “Junior Shield”. P3 no longer takes a prize." in asked
    assert takers(desk.id)[2] == "P4"


def test_erasure_moves_nobody_s_prize(desk, olga):
    play_rounds(desk.id, 2)
    tag("P1", "P4", tags=[])
    set_prizes(desk.id, [TypedPrize("Best junior", tag="junior")], by=None)
    junior = Player.objects.get(name="P3")
    erase_player(olga, junior)
    play_rounds(desk.id)
    desk.do("read-tags-again")
    assert [each.id for each in read_prizes(desk.t).awards[0].takers] == [junior.id]


def test_a_correction_shows_and_tells_whose_prize_moves(olga, ann, bill, browser_of):
    desk = DeskClient(browser_of(olga), new_tournament([ann, bill], format="round-robin"))
    set_prizes(desk.id, PRIZES[:1], by=olga)
    play_rounds(desk.id, totals=lambda t, match: (105, 60))
    first, second = (ann, bill) if desk.t.rounds[0].matches[1].players[0] == ann.player_id else (bill, ann)
    assert "Winter Cup: you take “Cup”." in told(first)
    form = desk.form("enter-result", "desk-match", 1, 1)
    asked = desk.go_ahead("enter-result", **form | {"first": 60, "second": 105, "reason": "Misread"})
    assert f"{second.player} now takes “Cup”. {first.player} no longer takes a prize." in asked
    assert "Winter Cup: you take “Cup”." in told(second)
    assert "Winter Cup: the prize list has changed, and you no longer take a prize." in told(first)


def test_one_who_never_played_takes_nothing(db):
    cup = new_tournament(field := new_players(3), rounds=1)
    set_prizes(cup, [TypedPrize("Cup"), TypedPrize("Plate", 2), TypedPrize("Spoon", 3)], by=None)
    t = play_rounds(cup)
    (had_bye,) = t.rounds[0].sheet.sit_outs
    assert had_bye == field[2].id
    assert takers(cup) == ["P1", "P2", ""]


def test_groups_give_prizes_only_at_the_end_and_a_team_needs_the_tag_throughout(db):
    groups = new_tournament(6, format="groups", groups=2, qualify=1)
    set_prizes(
        groups, [TypedPrize("Cup"), TypedPrize("Third", 3), TypedPrize("Grading", rating_under=2496)], by=None
    )
    play_rounds(groups, 3)
    assert takers(groups) == ["", "", ""]
    play_rounds(groups)
    assert takers(groups) == ["P1", "P3 P4", "P5 P6"]

    Player.objects.update(name="Earlier")
    teams = new_team_event(3, substitutes=0, format="round-robin")
    tag("P3", "P5", "P6")
    set_prizes(teams, PRIZES[::2], by=None)
    play_rounds(teams)
    assert takers(teams) == ["T1", "T3"]


@pytest.mark.parametrize(
    ("row", "problem"),
    [
        (("Again", "1"), "Again: An earlier prize is for the same place."),
        (("Grading", "1", "", "1600", "1500"), "Rated under: No rating is in that range."),
        (("", "3"), "Prize: This field is required."),
        (("Nought", "0"), "Place: Ensure this value is greater than or equal to 1."),
        (("Both", "1", "junior, veteran"), "Both: A prize can ask for only one tag."),
        (("Fifth", "5"), "Fifth: Too few of those who played qualify for it."),
        (("Typo", "1", "juniour"), "Typo: Too few of those who played qualify for it."),
    ],
)
def test_a_prize_that_cannot_work_is_refused_and_stays_typed(desk, row, problem):
    before = play_rounds(desk.id)
    response = post_rows(desk, ("Cup", "1"), row)
    assert problem in words_of(response)
    assert response.context["rows"][1]["place"] == row[1]
    assert desk.t == before


def test_a_stale_page_overwrites_nothing_and_a_row_moves_up(desk):
    seen = desk.get("desk-prizes").context["seen"]
    moved = post_rows(desk, ("A", "1"), ("B", "2"), seen=seen, up=1)
    assert [row.get("name") for row in moved.context["rows"][:2]] == ["B", "A"]
    assert post_rows(desk, ("A", "1"), ("B", "2"), seen=seen, drop=0).context["rows"][0]["name"] == "B"
    assert post_rows(desk, ("A", "1"), ("", ""), seen=seen).status_code == 302
    assert "this has changed. The prizes are now: A." in words_of(post_rows(desk, ("C", "1"), seen=seen))


def test_standings_are_filtered_by_tag_and_by_rating_at_entry(desk, client):
    play_rounds(desk.id)
    Player.objects.update(starting_rating=1000)

    def listed(**query):
        found = client.get(f"/api/v1/tournaments/{desk.slug}/standings/", query).json()["results"]
        page = re.findall(r">(P\d)</a>", desk.get("tournament-filter", **query).text)
        assert page == [each["player"]["name"] for each in found]
        return [each["rank"] for each in found]

    assert listed(tag="Junior") == [1, 3, 4]
    assert listed(rating_under=2499, rating_from=2497) == [2, 3]
    assert listed(tag="junior", rating_under=2497) == [4]
    assert listed(tag="veteran") == []
    assert client.get(f"/api/v1/tournaments/{desk.slug}/standings/?rating_from=x").status_code == 400
    assert "A valid integer is required" in desk.read("tournament-filter", rating_from="x")


def test_the_visitors_tag_is_offered_in_the_organisers_language(desk, olga):
    Player.objects.filter(name="P2").update(is_visitor=True)
    Player.objects.filter(id=olga.player_id).update(language="fr")
    assert '<option value="visitor">visiteur</option>' in desk.get("desk-prizes").text
