import pytest
from django.urls import reverse
from django.utils import timezone

from accounts.notices.models import Notice
from accounts.players.services import computer_players
from games import records
from games.domain import decisions as d
from games.domain.audit_file import write_file
from games.domain.rulings import MOST_RULINGS
from games.domain.terms import Terms, TimeControl
from games.models import StoredEvent
from games.presenters.disputes import read_rulings
from games.presenters.rulings import KINDS, list_kinds
from games.services import exports, play, verifying
from games.services.computer import play_computer_turns
from games.services.disputes import Proposal, digest_game, preview_ruling
from piquet_site.core import uptime
from piquet_site.core.errors import Conflict
from tests.support.background import assert_log_is_sound, run_sweeps
from tests.support.disputes import QUIET_SEED, finish_deal, first_round, rule, short_game
from tests.support.games import new_game, next_move, play_on, sit_down, state_of
from tests.support.tournaments import games_of, new_duplicate, points_of


def test_a_take_back_keeps_the_pack_and_makes_an_old_move_stale(olga, ann, bill):
    game_id = new_game(ann, bill)
    before = play_on(game_id, 2)
    after = play_on(game_id, 3)

    game = rule(game_id, olga, d.TakeBack(after.deal_moves[2]))

    assert game.cards == before.cards
    with pytest.raises(play.StaleMove):
        play.make_move(game_id, game.setup.players[game.turn], next_move(game), number=before.number)
    assert rule(game_id, olga, d.Reverse(1)).cards == after.cards
    assert_log_is_sound()


def test_a_void_deal_is_dealt_again_with_other_cards(olga, ann, bill):
    game_id = new_game(ann, bill)
    before = play_on(game_id, 9).cards

    cards = rule(game_id, olga, d.Redeal(1)).cards

    assert (cards.number, cards.dealer, cards.totals) == (1, before.dealer, (0, 0))
    assert cards.deal.dealt != before.deal.dealt


def test_a_game_lost_on_time_reopens_with_a_new_seed(olga, ann, bill, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    game_id = new_game(ann, bill, Terms(clock=TimeControl(4)), first_dealer=1)
    for _ in range(3):
        time_machine.shift(2)
        uptime.beat()
    run_sweeps()
    lost = state_of(game_id)
    assert (lost.outcome.ending, lost.outcome.winner) == ("time", 1)

    game = rule(game_id, olga, d.Reopen(120))

    assert (game.status, game.seed, game.time_left_ms[0]) == ("waiting", "", 120_000)
    assert game.seed_hash != lost.seed_hash
    sit_down(game_id)
    assert state_of(game_id).cards.deal.dealt != lost.cards.deal.dealt
    assert_log_is_sound()


def test_a_reopening_is_shown_without_the_points_of_the_deal_that_it_voids(olga, ann, bill, browser_of):
    game_id = new_game(ann, bill)
    assert any(play_on(game_id, 12).cards.totals)
    play.resign(game_id, ann.player_id)
    assert "Bill wins: Ann resigned." in browser_of(olga).get(reverse("disputes", args=[game_id])).text

    preview = preview_ruling(game_id, olga, Proposal(d.Reopen(0), "A slip."))
    game = rule(game_id, olga, d.Reopen(0))

    assert game.cards.totals == (0, 0)
    assert preview.after == read_rulings(game)[0].after == "In play, deal 1: Ann 0, Bill 0."


def test_every_override_records_who_why_before_and_after_and_undoing_is_one_more_event(olga, ann, bill):
    cup, (game_id,) = first_round(ann, bill, venue="paper")
    play.enter_result(game_id, (104, 61), actor=olga.player_id)
    run_sweeps()
    standings = points_of(cup)
    winner, loser = standings
    log = list(StoredEvent.objects.values_list("hash", flat=True))

    rule(game_id, olga, d.SetTotals((61, 104)))
    run_sweeps()
    assert points_of(cup) == {loser: 1, winner: 0}
    first, second = read_rulings(rule(game_id, olga, d.Reverse(1)))
    run_sweeps()

    assert (first.by, first.reason, first.reversed_by) == ("Olga", "So I find.", 2)
    assert (first.before, first.after) == (f"{winner} wins by 104 to 61.", f"{loser} wins by 104 to 61.")
    assert (second.before, second.after) == (first.after, first.before)
    assert points_of(cup) == standings
    assert StoredEvent.objects.filter(hash__in=log).count() == len(log)
    assert StoredEvent.objects.filter(type="game.ruled").count() == 2
    assert Notice.objects.filter(player=ann.player, kind="receipt").count() == 3
    assert_log_is_sound()


def test_a_ruling_cannot_be_reversed_once_play_has_gone_on(olga, ann, bill):
    game_id = new_game(ann, bill)
    rule(game_id, olga, d.Redeal(1))
    play_on(game_id, 1)

    with pytest.raises(Conflict, match="moved on"):
        rule(game_id, olga, d.Reverse(1))


def test_a_preview_shows_the_standings_and_changes_nothing(olga, ann, bill):
    cup, (game_id,) = first_round(ann, bill, venue="paper")
    play.enter_result(game_id, (104, 61), actor=olga.player_id)
    run_sweeps()
    winner, loser = points_of(cup)
    before = state_of(game_id), StoredEvent.objects.count(), Notice.objects.count()

    preview = preview_ruling(game_id, olga, Proposal(d.AdjustScore(0, -50), "A revoke."))

    assert preview.after == f"{loser} wins by 61 to 54."
    assert f"{winner}: points from 1 to 0, place from 1 to 2." in preview.consequences
    assert (state_of(game_id), StoredEvent.objects.count(), Notice.objects.count()) == before


def test_every_kind_of_ruling_can_be_previewed_and_made_on_its_page(olga, ann, bill, browser_of):
    online, paper = new_game(ann, bill, Terms(clock=TimeControl(600))), new_game(ann, bill, paper=True)
    board = games_of(new_duplicate(6))[0]
    sit_down(board)
    client, move = browser_of(olga), play_on(online, 2).last_move
    rulings = [
        (online, "stand", {}, "The play stands."),
        (online, "take-back", {"sequence": move}, f"Play goes back to before event {move}."),
        (online, "adjust", {"seat": 0, "points": -5}, "Ann is penalised 5."),
        (online, "reverse", {"ruling": 3}, "Ruling 3 is reversed."),
        (online, "void", {"deal": 1}, "Deal 1 and any after it are void"),
        (online, "time", {"seat": 1, "seconds": 90}, "Bill is given 1:30 more."),
        (online, "reopen", {"seconds": 30}, "The game is reopened."),
        (online, "award", {"winner": -1}, "The game is declared a draw."),
        (online, "annul", {}, "The game is annulled."),
        (paper, "totals", {"first": 101, "second": 7}, "The totals are set: Ann 101, Bill 7."),
        (board, "void-board", {"deal": 1}, "Board 1 counts for nothing"),
    ]
    assert {kind for _, kind, *_ in rulings} == set(KINDS)
    for game_id, kind, fields, words in rulings:
        if kind == "reopen":
            assert kind not in list_kinds(state_of(game_id))
            play.resign(game_id, ann.player_id)
        url, seen = (
            f"{reverse('rule', args=[game_id])}?dispute=none&kind={kind}",
            len(state_of(game_id).disputes.rulings),
        )
        data = {**fields, "reason": "Because.", "seen": digest_game(state_of(game_id))}
        assert words in client.post(url, data | {"step": "preview"}).context["preview"].text
        client.post(url, data | {"step": "rule"})
        assert words in read_rulings(state_of(game_id))[seen].text
    assert_log_is_sound()


def test_a_ruling_sent_twice_counts_once_and_a_stale_one_keeps_its_reason(olga, ann, bill, browser_of):
    game_id, client = new_game(ann, bill), browser_of(olga)
    url, seen = f"/games/{game_id}/rule/?dispute=none&kind=adjust", digest_game(state_of(game_id))
    data = {"seat": 0, "points": 5, "reason": "A long reason.", "seen": seen, "step": "rule"}
    data["csrfmiddlewaretoken"] = "one-drawing"
    assert client.post(url, data).url == client.post(url, data).url
    again = client.post(url, data | {"points": 7})

    assert state_of(game_id).cards.totals == (5, 0)
    assert again.context["form"].values["reason"] == "A long reason."
    assert "has changed since you looked" in again.text


def _rulings(*decisions):
    return lambda game_id, olga: [rule(game_id, olga, decision) for decision in decisions]


def _resign(game_id, olga):
    play.resign(game_id, state_of(game_id).setup.players[0])


def _take_back(game_id, olga):
    rule(game_id, olga, d.TakeBack(state_of(game_id).deal_moves[4]))


def _reopen(game_id, olga):
    _resign(game_id, olga)
    rule(game_id, olga, d.Reopen(0))
    sit_down(game_id)


def _enter(game_id, olga):
    play.enter_result(game_id, (40, 140), actor=olga.player_id, reason="Finished with cards.")


def assert_exports_agree(game):
    scored, outcome = records.score_record(exports.export_record(game)), game.outcome
    if outcome.has_score:
        assert (scored.result.winner, scored.result.totals) == (outcome.winner, outcome.totals)
        assert scored.result.value == outcome.value
    else:
        assert scored.ending.kind == "annulled"
    assert verifying.check_export(write_file(exports.export_audit(game)).encode()).outcome == outcome


@pytest.mark.parametrize(
    ("rule_set", "meddle"),
    [
        ("classic", _resign),
        ("rubicon", _take_back),
        ("au-cent", _reopen),
        ("classic", _enter),
        ("rubicon", _enter),
        ("rubicon", _resign),
        ("classic", _rulings(d.AdjustScore(1, 200))),
        ("au-cent", _rulings(d.AdjustScore(0, -20), d.Redeal(1))),
        ("rubicon", _rulings(d.Award(1), d.AdjustScore(0, 30))),
        ("classic", _rulings(d.Award(None))),
        ("classic", _rulings(d.Annul())),
    ],
)
def test_a_game_exports_to_a_record_that_scores_as_it_did(rule_set, meddle, olga, ann, bill):
    game_id = new_game(ann, bill, Terms(rule_set), seed=QUIET_SEED)
    play_on(game_id, 11)
    meddle(game_id, olga)
    assert_exports_agree(finish_deal(game_id))


@pytest.mark.parametrize("rule_set", ["classic", "rubicon", "au-cent"])
def test_so_does_a_whole_game_of_random_moves(rule_set, db):
    game_id = new_game(*computer_players("random", 2), Terms(rule_set))
    play_computer_turns(game_id)
    assert_exports_agree(state_of(game_id))


def test_so_does_a_game_that_is_ruled_on_after_its_end(olga, ann, bill):
    game_id = short_game(ann, bill)
    for decision in (d.AdjustScore(0, 60), d.AdjustScore(1, 300), d.Reverse(2), d.Award(1), d.Annul()):
        assert_exports_agree(rule(game_id, olga, decision))


@pytest.mark.parametrize("kind", ["take-back", "void"])
def test_reversing_a_ruling_never_brings_back_an_adjustment_that_was_reversed(olga, ann, bill, kind):
    game_id = new_game(ann, bill)
    last_move = play_on(game_id, 2).last_move
    rule(game_id, olga, d.AdjustScore(0, 10))
    rule(game_id, olga, d.TakeBack(last_move) if kind == "take-back" else d.Redeal(1))
    rule(game_id, olga, d.Reverse(1))

    with pytest.raises(Conflict, match="moved on"):
        rule(game_id, olga, d.Reverse(2))
    assert state_of(game_id).cards.totals == (0, 0)


def test_a_game_takes_only_so_many_rulings(olga, ann, bill):
    game_id = new_game(ann, bill)
    for _ in range(MOST_RULINGS):
        rule(game_id, olga, d.LetStand())

    with pytest.raises(Conflict, match="can have 50 rulings"):
        rule(game_id, olga, d.LetStand())
