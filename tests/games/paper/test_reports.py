from pathlib import Path

import pytest
from django.urls import reverse

from accounts.codes.services import codes_of
from accounts.models import Club
from accounts.notices.models import Notice
from accounts.personal.erasure import erase_account
from games.domain import decisions as d
from games.domain import paper
from games.models import Dispute, Text
from games.services import paper as services
from games.services.play import enter_result
from piquet_site.core.errors import Conflict, Forbidden
from tests.support.background import assert_log_is_sound, at_once, run_sweeps
from tests.support.disputes import first_round, rule
from tests.support.games import new_game, state_of
from tests.support.processes import in_processes
from tests.support.tournaments import new_players, points_of
from tournaments.services import rounds

EXAMPLES = Path(__file__).parents[1] / "records/examples"


@pytest.fixture
def game_id(ann, bill):
    return new_game(ann, bill, paper=True)


def test_a_report_counts_once_the_opponent_confirms_it(ann, bill, olga):
    cup, (game_id,) = first_round(ann, bill, venue="paper")
    first, second = state_of(game_id).setup.players
    services.report_result(game_id, first, (104, 61))
    run_sweeps()
    assert set(points_of(cup).values()) == {0}
    assert Notice.objects.get(kind="confirm").player_id == second
    with pytest.raises(Conflict):
        services.confirm_result(game_id, first, (104, 61))
    with pytest.raises(Conflict):
        rounds.take_back_round(cup, 1, by=olga)

    for _ in range(2):
        services.confirm_result(game_id, second, (104, 61))
    run_sweeps()

    assert list(points_of(cup).values()) == [1, 0]
    assert not Notice.objects.filter(kind="confirm").exists()
    assert_log_is_sound()


def test_nobody_confirms_totals_that_they_were_not_shown(game_id, ann, bill):
    services.report_result(game_id, ann.player_id, (61, 104))
    services.report_result(game_id, ann.player_id, (104, 61))

    with pytest.raises(Conflict, match="now reports"):
        services.confirm_result(game_id, bill.player_id, (61, 104))


@pytest.mark.parametrize(("way", "stage"), [("agree", "settled"), ("desk", "settled"), ("rule", "ruled")])
def test_a_disagreement_becomes_a_dispute(way, stage, game_id, olga, ann, bill, browser_of):
    services.report_result(game_id, ann.player_id, (104, 61))
    services.report_result(game_id, bill.player_id, (104, 81))
    page = browser_of(olga).get(Dispute.objects.waiting().get().get_absolute_url()).text
    assert all(said in page for said in ("Ann 104, Bill 61", "Ann 104, Bill 81"))

    game = {
        "agree": lambda: services.confirm_result(game_id, ann.player_id, (104, 81)),
        "desk": lambda: enter_result(game_id, (104, 81), actor=olga.player_id),
        "rule": lambda: rule(game_id, olga, d.SetTotals((104, 81)), 1),
    }[way]()

    assert (game.outcome.totals, Dispute.objects.get().stage) == ((104, 81), stage)
    assert browser_of(None).get(reverse("replay", args=[game_id])).status_code == 200
    assert_log_is_sound()


def test_two_people_confirm_different_scores_at_once_and_one_is_told(transactional_db, game_id, ann, bill):
    services.report_result(game_id, ann.player_id, (104, 61))
    services.report_result(game_id, bill.player_id, (61, 104))

    answers = at_once(
        lambda: services.confirm_result(game_id, bill.player_id, (104, 61)),
        lambda: services.confirm_result(game_id, ann.player_id, (61, 104)),
    )

    told, stood = sorted(answers, key=lambda answer: not isinstance(answer, Conflict))
    assert state_of(game_id).outcome == stood.outcome
    assert "has a result already, {} to {}".format(*stood.outcome.totals) in told.message
    assert_log_is_sound()


def test_two_people_confirm_different_scores_from_two_processes(transactional_db, game_id, ann, bill):
    services.report_result(game_id, ann.player_id, (104, 61))
    services.report_result(game_id, bill.player_id, (61, 104))
    confirm, totals = "games.services.paper.confirm_result", [(104, 61), (61, 104)]

    told = in_processes(
        (confirm, game_id, bill.player_id, totals[0]), (confirm, game_id, ann.player_id, totals[1])
    )

    stood = told.index(None)
    assert state_of(game_id).outcome.totals == totals[stood]
    assert "has a result already, {} to {}".format(*totals[stood]) in told[1 - stood]
    assert_log_is_sound()


def test_an_impossible_score_is_sent_only_when_the_player_insists(game_id, ann, browser_of):
    client, url, totals = (
        browser_of(ann),
        reverse("paper-report", args=[game_id]),
        {"first": 140, "second": 161},
    )

    assert "both cannot reach it" in client.post(url, totals).text
    for nonsense in ("", "-1", "1e99", "\0"):
        client.post(url, totals | {"first": nonsense, "insist": ""})
    assert state_of(game_id).sheet.reports == (None, None)
    client.post(url, totals | {"insist": ""})
    assert state_of(game_id).sheet.reports == ((140, 161), None)


def test_the_pad_and_the_report_through_the_api(game_id, ann, bill, cara, api_of):
    url, client = f"/api/v1/games/{game_id}/paper", api_of(ann)
    lines = [(1, [30, 9]), (1, [30, 9]), (2, [7, 7]), (1, [31, 9]), (3, [1, 1]), (3, None), (3, None)]
    assert {client.post(f"{url}/deals/", {"deal": n, "points": p}).status_code for n, p in lines} == {200}
    assert client.post(f"{url}/deals/", {"deal": 10**30, "points": [1, 1]}).status_code == 409
    assert client.get(f"{url}/").json()["paper"]["pads"] == [[[31, 9], [7, 7]], []]
    assert api_of(cara).get(f"{url}/").status_code == 403

    assert client.post(f"{url}/report/", {"totals": [38, 16]}).json()["error"]["code"] == "doubtful-totals"
    client.post(f"{url}/report/", {"totals": [38, 16], "insist": True})
    assert (
        api_of(bill).post(f"{url}/confirm/", {"totals": [38, 16]}).json()["paper"]["outcome"]["winner"] == 0
    )
    assert_log_is_sound()


def test_a_typed_record_is_checked_and_kept(game_id, ann, cara, browser_of):
    client, url = browser_of(ann), reverse("paper-record", args=[game_id])
    record = (EXAMPLES / "classic-plain.piquet").read_text()
    assert "First player: Ann" in client.get(url).text

    wrong = client.post(url, {"record": record.replace("Trick: AC TC", "Trick: AC AD")})
    assert all(text in wrong.text for text in ("Line 12", "Trick: AC AD"))
    other_rules = (EXAMPLES / "rubicon-younger-blank.piquet").read_text()
    assert "Rules: classic" in client.post(url, {"record": other_rules}).context["form"].errors["record"]
    with pytest.raises(Forbidden):
        services.attach_record(game_id, cara.player_id, record)

    assert "Score sheet" in client.post(url, {"record": record}, follow=True).text
    enter_result(game_id, (104, 61), actor="")
    assert client.get(reverse("game-record", args=[game_id])).text == record


def test_erasure_blanks_every_record_that_names_the_person_whoever_typed_it(game_id, ann, bill, cara):
    record, other = (EXAMPLES / "classic-plain.piquet").read_text(), new_game(bill, cara, paper=True)
    for game, text in [(game_id, record), (game_id, record + "\n"), (other, record + "\n\n")]:
        services.attach_record(game, bill.player_id, text)

    erase_account(ann)

    assert [text.body for text in Text.objects.exclude(salt="")] == [record + "\n\n"]
    assert_log_is_sound()


def test_an_erased_record_is_no_record(game_id, ann, bill, browser_of):
    services.attach_record(game_id, bill.player_id, (EXAMPLES / "classic-plain.piquet").read_text())
    enter_result(game_id, (104, 61), actor="")
    erase_account(ann)
    client, file = browser_of(bill), reverse("game-record", args=[game_id])

    assert client.get(file).status_code == 404
    assert file not in client.get(reverse("replay", args=[game_id])).text
    assert not client.get(f"/api/v1/games/{game_id}/paper/").json()["paper"]["has_record"]
    assert "Attach a typed record" in client.get(reverse("paper-table", args=[game_id])).text
    assert "Rules: classic" in client.get(reverse("paper-record", args=[game_id])).text


@pytest.mark.parametrize("members_only", [False, True])
def test_a_code_leads_to_its_holders_table_and_opens_no_other(members_only, db, browser_of):
    Club.objects.update_or_create(id=1, defaults={"members_only": members_only})
    me, you, other = new_players(3)
    mine, theirs, online = new_game(me, you, paper=True), new_game(you, other, paper=True), new_game(me, you)
    client, totals = browser_of(None), {"first": 104, "second": 61}

    landed = client.post(reverse("hall-code"), {"code": codes_of([me])[me.id]}, follow=True)

    assert landed.request["PATH_INFO"] == reverse("paper-table", args=[mine])
    for game_id in (mine, theirs, online):
        client.post(reverse("paper-report", args=[game_id]), totals)
        client.post(reverse("dispute-flag", args=[game_id]), {"reason": "Hm."})
    touched = [
        (any(game.sheet.reports), bool(game.disputes.cases)) for game in map(state_of, (mine, theirs, online))
    ]
    assert touched == [(True, True), (False, False), (False, False)]
    assert "Hm." in client.get(reverse("disputes", args=[mine])).text
    elsewhere = client.get(reverse("paper-table", args=[theirs]), follow=True)
    assert ("P2 – P3" in elsewhere.text, "Final totals" in elsewhere.text) == (not members_only, False)

    enter_result(mine, (104, 61), actor="", reason="")
    assert "no game to report just now" in client.get(reverse("my-table")).text
    following = reverse("paper-table", args=[new_game(me, other, paper=True)])
    assert following in client.get(reverse("my-table"), headers={"HX-Request": "true"}).text


def test_a_player_cannot_fill_the_log_but_the_game_can_still_end(game_id, ann, bill, monkeypatch):
    monkeypatch.setattr(paper, "MOST_WRITINGS", 2)
    monkeypatch.setattr(paper, "MOST_RECORDS", 1)
    record = (EXAMPLES / "classic-plain.piquet").read_text()
    services.note_deal(game_id, ann.player_id, 1, (10, 5))
    services.report_result(game_id, ann.player_id, (104, 61))
    services.attach_record(game_id, ann.player_id, record)

    with pytest.raises(Conflict, match="all that one game can hold"):
        services.note_deal(game_id, ann.player_id, 1, (11, 5))
    with pytest.raises(Conflict, match="all that one game can hold"):
        services.report_result(game_id, ann.player_id, (105, 61))
    with pytest.raises(Conflict, match="can attach"):
        services.attach_record(game_id, ann.player_id, record + "\n")
    services.attach_record(game_id, bill.player_id, record)
    assert services.confirm_result(game_id, bill.player_id, (104, 61)).outcome.totals == (104, 61)


def test_short_totals_are_questioned_only_until_time_is_called(ann, bill):
    cup, (game_id,) = first_round(ann, bill)
    with pytest.raises(services.DoubtfulTotals):
        services.report_result(game_id, ann.player_id, (70, 40))
    rounds.call_time(cup, 1, by=None)
    assert (70, 40) in services.report_result(game_id, ann.player_id, (70, 40)).sheet.reports


def test_a_line_or_a_record_written_meanwhile_is_not_overwritten_unseen(game_id, ann, bill):
    services.note_deal(game_id, ann.player_id, 1, (30, 10), seen=[])
    services.note_deal(game_id, ann.player_id, 1, (30, 10), seen=[])
    for points, seen in [((5, 5), []), (None, [(20, 10)])]:
        with pytest.raises(Conflict, match="stays: Ann 30, Bill 10"):
            services.note_deal(game_id, ann.player_id, 1, points, seen=seen)
    assert services.note_deal(game_id, ann.player_id, 1, (5, 5), seen=[(30, 10)]).sheet.pads[0] == ((5, 5),)

    record = (EXAMPLES / "classic-plain.piquet").read_text()
    seen = services.digest_record(state_of(game_id))
    for _ in range(2):
        services.attach_record(game_id, ann.player_id, record, seen=seen)
    with pytest.raises(Conflict, match="attached meanwhile"):
        services.attach_record(game_id, bill.player_id, record + "\n", seen=seen)
    assert state_of(game_id).sheet.typists == (ann.player_id,)
