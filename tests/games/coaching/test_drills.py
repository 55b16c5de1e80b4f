from datetime import UTC, date, datetime, timedelta

import msgspec
import pytest
from django.urls import reverse
from django.utils import timezone

from accounts.membership.services import merge
from accounts.models import Club
from accounts.personal.download import collect_data
from accounts.personal.erasure import erase_account
from games.coaching import drills, search, weekly
from games.coaching.models import Answer, Puzzle
from games.domain import decisions
from games.domain.review.findings import Choice, Findings, Judgement
from games.models import DealReview, Game
from games.services import boards, play
from games.services.disputes import Proposal, give_ruling
from games.services.review import load_deals
from piquet_site.core import thinking
from tests.support.background import run_sweeps
from tests.support.drills import play_timidly, solve_once
from tests.support.games import play_on, sit_down

DUE = "/api/v1/me/drills/"


def send(api, url, cards):
    return api.post(url, {"cards": list(cards)}, format="json")


def note_review(game_id, sequence):
    choice = Choice(sequence, 0, "discard", 0, (), Judgement((), 9), None)
    findings = msgspec.to_builtins(Findings((choice,), None))
    DealReview.objects.create(game_id=game_id, last_move=load_deals(game_id)[0].last_move, findings=findings)


def test_a_review_leads_to_a_drill_for_its_player_and_a_deal_of_the_week(ann, bill, api_of, monkeypatch):
    monkeypatch.setattr(thinking.spare_time, "compute", lambda _solve, turn: solve_once(turn))
    note_review(*play_timidly(ann, bill))
    run_sweeps()
    run_sweeps()
    [drill] = api_of(ann).get(DUE).json()
    assert drill["marking"] is None
    assert [player["hand"] is None for player in drill["position"]["players"]] == [False, True]
    assert api_of(bill).get(DUE).json() == []
    assert api_of(bill).get(f"{DUE}{drill['id']}/").status_code == 404
    assert [deal["id"] for deal in api_of(bill).get("/api/v1/deals-of-the-week/").json()] == [drill["id"]]
    assert not search.list_unsearched().exists()


def test_a_drill_comes_back_at_growing_intervals_until_it_is_learnt(puzzle, ann, time_machine):
    time_machine.move_to(timezone.now())
    right, wrong = puzzle.solution.right[0], puzzle.solution.made.cards
    for cards, days in [(right, 3), (wrong, 1), (right, 3), (right, 7), (right, 21)]:
        for _twice in range(2):
            drills.answer_drill(puzzle.id, ann.player, cards)
        time_machine.shift(timedelta(days=days - 0.5))
        assert not drills.select_due(drills.list_drills(ann.player))
        time_machine.shift(timedelta(days=0.5))
        assert drills.select_due(drills.list_drills(ann.player))
    drills.answer_drill(puzzle.id, ann.player, right)
    time_machine.shift(timedelta(days=400))
    assert not drills.select_due(drills.list_drills(ann.player))
    assert Answer.objects.count() == 6


def test_any_legal_answer_is_marked_and_stands(puzzle, ann, api_of, browser_of, monkeypatch):
    sent_away, compute = [], thinking.children.compute
    monkeypatch.setattr(thinking.children, "compute", lambda *args: sent_away.append(args) or compute(*args))
    api, url = api_of(ann), f"{DUE}{puzzle.id}/"
    hand = api.get(url).json()["position"]["players"][0]["hand"]
    for cards in ([], hand, ["XX"], [hand[0], hand[0]]):
        assert send(api, url, cards).status_code == 400
    page = browser_of(ann).post(reverse("drill", args=[puzzle.id]), {"cards": hand})
    assert (page.status_code, page.text.count(" checked")) == (400, 12)

    assert (hand[0],) not in [option.cards for option in puzzle.solution.options]
    marking = send(api, url, hand[:1]).json()["marking"]
    assert marking["answer"]["loss"] > 2
    assert not marking["is_right"]
    for other in (puzzle.solution.right[0], hand[1:2]):
        assert send(api, url, other).status_code == 409
    assert len(sent_away) == 1
    assert api.get(DUE).json() == []


def test_the_clubs_answers_are_shown_only_after_ones_own(puzzle, bill, cara, api_of, browser_of):
    weekly.choose_deal()
    url, best = f"/api/v1/deals-of-the-week/{puzzle.id}/", puzzle.solution.right[0]
    send(api_of(bill), url, best)
    before = api_of(cara).get(url).json()
    assert (before["answered"], before["marking"], before["answers"]) == (1, None, None)
    assert "Bill" not in browser_of(cara).get(reverse("deal-of-the-week", args=[puzzle.id])).text
    answers = send(api_of(cara), url, puzzle.solution.made.cards).json()["answers"]
    assert [(each["names"], each["is_right"]) for each in answers] == [(["Bill"], True), (["Cara"], False)]
    assert send(api_of(cara), url, best).status_code == 409


def test_only_a_ruling_that_changes_the_play_removes_a_drill(puzzle, ann, olga, api_of):
    weekly.choose_deal()
    give_ruling(puzzle.game_id, olga, Proposal(decisions.AdjustScore(0, 5), "A miscount."))
    assert len(api_of(ann).get(DUE).json()) == 1
    give_ruling(puzzle.game_id, olga, Proposal(decisions.Redeal(1), "A card was seen."))
    sit_down(puzzle.game_id)
    play_on(puzzle.game_id)
    assert not Puzzle.objects.exists()


def test_a_voided_board_loses_its_drill_until_the_ruling_is_reversed(ann, bill, olga, api_of, monkeypatch):
    monkeypatch.setattr(thinking.spare_time, "compute", lambda _solve, turn: solve_once(turn))
    board_set = play.keep_seed("sample drill 4")
    game_id, sequence = play_timidly(ann, bill, board_set=board_set)
    note_review(game_id, sequence)

    def count_drills():
        search.search_next_deal()
        return len(api_of(ann).get(DUE).json())

    assert count_drills() == 0
    boards.release(board_set, [game_id])
    assert count_drills() == 1
    give_ruling(game_id, olga, Proposal(decisions.VoidBoard(1), "A card was seen."))
    assert count_drills() == 0
    give_ruling(game_id, olga, Proposal(decisions.Reverse(1), "It was at another table."))
    assert count_drills() == 1


@pytest.mark.parametrize(("zone", "day"), [("Pacific/Auckland", 11), ("America/Vancouver", 4)])
def test_the_week_turns_in_the_clubs_time_zone(puzzle, time_machine, zone, day):
    Club.objects.update_or_create(id=1, defaults={"time_zone": zone})
    # Where UTC is in the other week.
    time_machine.move_to(datetime(2027, 1, 11, tzinfo=UTC) + timedelta(hours=-2 if day == 11 else 2))
    weekly.choose_deal()
    assert weekly.list_deals().get().week == date(2027, 1, day)


@pytest.mark.parametrize("status", ["waiting", "playing", "held"])
def test_nothing_is_shown_or_searched_while_a_game_is_not_closed(puzzle, ann, api_of, status):
    weekly.choose_deal()
    note_review(puzzle.game_id, puzzle.sequence)
    Game.objects.update(status=status)
    api = api_of(ann)
    assert not search.list_unsearched().exists()
    for url in (DUE, "/api/v1/deals-of-the-week/"):
        assert api.get(url).json() == []
        assert api.get(f"{url}{puzzle.id}/").status_code == 404


def test_answers_are_downloaded_merged_and_erased(puzzle, ann, cara, olga):
    weekly.choose_deal()
    right, wrong = puzzle.solution.right[0], puzzle.solution.made.cards
    weekly.answer_deal(puzzle.id, ann.player, wrong)
    weekly.answer_deal(puzzle.id, cara.player, right)
    drills.answer_drill(puzzle.id, ann.player, right)
    assert [each["weekly"] for each in collect_data(ann)["drills"]["answers"]] == [True, False]

    ann_player = ann.player
    ann.delete()
    ann_player.refresh_from_db()
    merge(olga, ann_player, cara.player)
    assert [drill.streak for drill in drills.list_drills(cara.player)] == [1]
    assert [(person, each.is_right) for person, each in weekly.list_answers(puzzle)] == [(cara.player, False)]
    erase_account(cara)
    assert not Answer.objects.exists()
