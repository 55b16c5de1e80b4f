"""A ladder's order, its challenges and their deadlines."""

import random
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.links.services import issue_link
from accounts.models import Player
from games.domain import decisions as d
from games.services import paper, recording
from games.services.play import say_ready
from piquet_site.core.errors import Conflict, Forbidden, Refusal
from tests.support.background import assert_log_is_sound, at_once, run_sweeps, stay_up
from tests.support.disputes import rule
from tests.support.ladders import LOST, WON, Ladder
from tests.support.leagues import START
from tests.support.notices import told
from tournaments.domain.ladder import list_opponents
from tournaments.domain.standings import find_standings
from tournaments.ladders import counting, services
from tournaments.leagues.models import League
from tournaments.leagues.services import fixtures
from tournaments.leagues.services.deadlines import begin_fixture
from tournaments.services import ending, entries, results

DAY = 24 * 3600


@pytest.fixture
def club(time_machine, ann, bill, cara):
    """Dora has no login."""
    time_machine.move_to(START)
    return Ladder([ann, bill, Player.objects.create(name="Dora"), cara])


def pass_days(time_machine, days):
    stay_up(time_machine, days * DAY)
    run_sweeps()


def test_a_winner_takes_the_losers_rung_and_a_correction_replays_the_order(db):
    ladder = Ladder(5)
    first = ladder.play("P5", "P2")
    assert ladder.order == "P1 P5 P2 P3 P4"
    ladder.play("P4", "P3", LOST)
    ladder.play("P3", "P2", (0, 0))
    ladder.play("P2", "P5")
    ladder.play("P5", "P1")
    entries.admit(ladder.id, [Player.objects.create(name="New", starting_rating=3000)], by=None)
    assert ladder.order == "P5 P1 P2 P3 P4 New"

    ladder.enter(first, LOST, "Wrong way round")

    # P2's win over P5, who is now below, moves nobody.
    assert ladder.order == "P5 P1 P2 P3 P4 New"
    assert [step.number for step in ladder.t.rungs.steps if step.number] == [1, 2, 3, 4, 5]
    ladder.enter(ladder.t.rounds[4].matches[1], LOST, "So was this")
    assert ladder.order == "P1 P2 P3 P4 P5 New"
    assert [(row.rank, row.player) for row in find_standings(ladder.t)] == list(
        enumerate(ladder.t.rungs.order, 1)
    )
    assert_log_is_sound()


def test_any_corrections_give_the_order_of_a_plain_replay(db):
    ladder, chance, played = Ladder(6), random.Random(1), []
    start, names = list(ladder.t.rungs.order), {key: name for name, key in ladder.ids.items()}
    for _ in range(12):
        challenger = chance.choice(ladder.t.rungs.order[1:])
        opponent = chance.choice(list_opponents(ladder.t, challenger))
        played.append([ladder.play(names[challenger], names[opponent]), WON])
        changed = chance.choice(played)
        changed[1] = chance.choice([WON, LOST])
        ladder.enter(*changed, "A correction")

        expected = list(start)
        for match, totals in played:
            low, high = (expected.index(player) for player in match.players)
            if totals == WON and low > high:
                expected.insert(high, expected.pop(low))
        assert list(ladder.t.rungs.order) == expected


def test_who_may_be_challenged(db):
    ladder = Ladder(7, reach=2)
    for pair in [("P4", "P1"), ("P2", "P3"), ("P2", "P2")]:
        with pytest.raises(Conflict, match="only the 2 players just above"):
            ladder.challenge(*pair)
    services.set_away(ladder.id, ladder.ids["P3"], True, by=None)
    with pytest.raises(Conflict, match="P3 is away"):
        ladder.challenge("P4", "P3")

    assert ladder.challenge("P4", "P1").key == ladder.challenge("P4", "P1").key
    for pair in [("P4", "P2"), ("P5", "P4"), ("P2", "P1")]:
        with pytest.raises(Conflict, match="in an open challenge already"):
            ladder.challenge(*pair)
    with pytest.raises(Conflict, match="must be played or called off"):
        services.set_away(ladder.id, ladder.ids["P1"], True, by=None)
    assert not League.objects.exists()


def test_two_who_challenge_one_player_at_once_make_one_match(transactional_db):
    ladder = Ladder(3)
    answers = at_once(lambda: ladder.challenge("P2", "P1"), lambda: ladder.challenge("P3", "P1"))
    assert sum(isinstance(answer, Conflict) for answer in answers) == 1
    assert len(ladder.t.unfinished) == 1


def test_an_unanswered_challenge_goes_to_the_challenger(club, time_machine, olga, ann, bill, cara):
    match = club.challenge("Cara", "Ann", by=cara)
    assert "Club Ladder: Cara has challenged you. Arrange to play by Mon 18 Jan 2027" in told(ann)[0]
    pass_days(time_machine, 13)
    assert club.order == "Ann Bill Dora Cara"

    pass_days(time_machine, 2)
    assert club.order == "Cara Ann Bill Dora"
    assert told(bill) == ["Club Ladder: you have moved down from rung 2 to rung 3."]

    until = timezone.now() + timedelta(days=7)
    fixtures.extend(club.id, club.fixture(match).id, until, by=olga, reason="Ann was ill")
    assert club.order == "Ann Bill Dora Cara"
    assert told(bill)[-1] == "Club Ladder: you have moved up from rung 3 to rung 2."
    assert_log_is_sound()


def test_a_challenger_who_ignores_the_answer_gains_nothing(club, time_machine, ann, cara):
    match = club.challenge("Cara", "Ann", by=cara)
    fixtures.make_offer(club.id, club.fixture(match).id, by=ann, times=[START + timedelta(days=3)])
    pass_days(time_machine, 15)
    assert (club.order, club.t.unfinished) == ("Ann Bill Dora Cara", [])


def test_a_player_with_no_login_is_never_forfeited_without_the_organiser(club, time_machine, olga, cara):
    match = club.challenge("Cara", "Dora", by=cara)
    pass_days(time_machine, 15)
    assert (club.order, club.fixture(match).stage) == ("Ann Bill Dora Cara", "overdue")
    assert "between Cara and Dora is overdue" in told(olga)[0]


def test_an_agreed_time_opens_the_table(club, time_machine, ann, bill):
    match, time = club.challenge("Bill", "Ann", by=bill), START + timedelta(days=2)
    fixtures.make_offer(club.id, club.fixture(match).id, by=bill, times=[time], paper=True)
    fixtures.accept_offer(club.id, club.fixture(match).id, time, by=ann)
    pass_days(time_machine, 2.01)
    for user in (bill, ann):
        paper.report_result(club.t.unfinished[0].open_game.id, user.player_id, WON)
    run_sweeps()
    assert (club.order, club.fixture(match).stage) == ("Bill Ann Dora Cara", "settled")


def test_a_missed_time_moves_nobody_until_the_deadline(club, time_machine, ann, bill):
    match = club.challenge("Bill", "Ann", by=bill)
    for day, order in [(2, "Ann Bill Dora Cara"), (13.99, "Bill Ann Dora Cara")]:
        time = START + timedelta(days=day)
        fixtures.make_offer(club.id, club.fixture(match).id, by=bill, times=[time])
        fixtures.accept_offer(club.id, club.fixture(match).id, time, by=ann)
        pass_days(time_machine, (time - timezone.now()) / timedelta(days=1) + 0.001)
        say_ready(club.t.unfinished[0].open_game.id, bill.player_id)
        pass_days(time_machine, 0.1)
        assert club.order == order
    assert sum("you have moved" in text for text in told(ann)) == 1
    assert_log_is_sound()


def test_only_the_challenger_or_a_director_calls_a_challenge_off(club, olga, ann, bill, cara):
    with pytest.raises(Forbidden):
        club.challenge("Cara", "Ann", by=bill)
    match = club.challenge("Cara", "Ann", by=cara)
    with pytest.raises(Forbidden):
        services.call_off(club.id, match.round, by=ann)
    for _ in range(2):
        services.call_off(club.id, match.round, by=cara)
    assert told(ann)[-1] == "Club Ladder: your challenge match with Cara is off."

    match = club.challenge("Cara", "Ann", by=cara)
    paper.report_result(fixtures.play_on_paper(club.id, club.fixture(match).id, by=ann), ann.player_id, LOST)
    with pytest.raises(Conflict, match="has begun"):
        services.call_off(club.id, match.round, by=cara)
    services.call_off(club.id, match.round, by=olga)
    assert not club.t.unfinished
    assert_log_is_sound()


def test_whoever_leaves_comes_back_at_the_bottom(club, ann, cara):
    match = club.challenge("Cara", "Ann", by=cara)
    entries.withdraw(club.id, ann.player_id, by=ann)
    run_sweeps()
    assert club.fixture(match).settled
    entries.enter(club.id, by=ann)
    assert club.order == "Cara Bill Dora Ann"


@pytest.mark.parametrize(
    ("totals", "order"), [(None, "Cara Bill Dora"), (WON, "Cara Bill Dora"), (LOST, "Bill Dora Cara")]
)
def test_leaving_a_paper_table_denies_the_challenger_nothing(club, ann, cara, totals, order):
    match = club.challenge("Cara", "Ann", by=cara)
    with services.lock_challenges(club.id, "") as league:
        begin_fixture(league, club.fixture(match), "paper", actor="")
    game = club.t.match_at(*match.key).open_game.id
    if totals:
        paper.report_result(game, cara.player_id, totals)
    entries.withdraw(club.id, ann.player_id, by=ann)
    run_sweeps()
    if totals:
        club.enter(match, totals)
    assert club.order == order
    assert club.fixture(match).settled
    assert_log_is_sound()


def test_a_result_cleared_and_entered_again_wins_the_rung_of_a_player_who_has_left(db):
    ladder = Ladder(3)
    match = ladder.play("P3", "P1")
    entries.withdraw(ladder.id, ladder.ids["P1"], by=None)
    game = ladder.t.match_at(*match.key).games[0].id

    results.clear_result(ladder.id, *match.key, game, by=None, reason="Wrong slip")
    ladder.enter(match, (120, 61), "The right slip")

    assert ladder.order == "P3 P2"
    assert_log_is_sound()


def test_a_director_sets_a_rung_with_a_reason_and_finishes_the_ladder(club, olga, ann, bill):
    services.set_rung(club.id, bill.player_id, 1, by=olga)
    seen = services.digest_order(club.t)
    club.play("Ann", "Bill")
    with pytest.raises(Conflict, match="has changed"):
        services.set_rung(club.id, ann.player_id, 4, by=olga, reason="Idle", seen=seen)
    for wrong in ({"rung": 4}, {"rung": 5, "reason": "Idle"}):
        with pytest.raises(Refusal):
            services.set_rung(club.id, ann.player_id, by=olga, **wrong)
    with pytest.raises(Forbidden):
        services.set_rung(club.id, ann.player_id, 4, by=bill, reason="Idle")
    services.set_rung(club.id, ann.player_id, 4, by=olga, reason="Idle")
    assert told(ann)[-1] == "Club Ladder: you have moved down from rung 1 to rung 4."

    match = club.challenge("Ann", "Bill")
    ending.finish(club.id, "The year is over", by=olga)
    run_sweeps()
    assert (club.t.status, club.order, club.fixture(match).settled) == (
        "finished",
        "Bill Dora Cara Ann",
        True,
    )
    assert_log_is_sound()


def record(user, opponent, totals=WON, **options):
    return recording.record_game((user.player, opponent.player), totals, by=user.player, **options)


def test_a_recorded_game_counts_once_confirmed_and_follows_a_ruling(club, olga, ann, cara):
    game_id = record(ann, cara, LOST, ladder="club-ladder")
    run_sweeps()
    assert club.order == "Ann Bill Dora Cara"
    paper.confirm_result(game_id, cara.player_id, LOST)
    run_sweeps()
    assert club.order == "Cara Ann Bill Dora"

    rule(game_id, olga, d.Annul())
    run_sweeps()
    assert (club.order, club.t.unfinished) == ("Ann Bill Dora Cara", [])
    assert_log_is_sound()


def test_an_unconfirmed_record_wins_no_rung_and_ends_no_challenge(club, time_machine, ann, bill, cara):
    record(cara, ann, ladder="club-ladder")
    pass_days(time_machine, 15)
    assert club.order == "Ann Bill Dora Cara"
    services.call_off(club.id, 1, by=cara)

    club.challenge("Bill", "Ann", by=bill)
    with pytest.raises(Conflict, match="open challenge"):
        record(ann, bill, ladder="club-ladder")
    assert not recording.list_unconfirmed().exists()


def test_a_game_is_counted_afterwards_only_by_its_higher_player_or_a_director(club, olga, ann, bill, cara):
    old = record(cara, ann, played_at=START - timedelta(days=15))
    match = club.challenge("Cara", "Ann", by=cara)
    new = record(cara, ann)
    for game_id in (old, new):
        paper.confirm_result(game_id, ann.player_id, WON)
    with pytest.raises(Conflict, match="last 14 days"):
        counting.count_game(club.id, old, by=olga)
    for user in (cara, bill):
        with pytest.raises(Forbidden):
            counting.count_game(club.id, new, by=user)

    for _ in range(2):
        counting.count_game(club.id, new, by=ann)

    assert (club.order, club.t.unfinished, club.fixture(match).settled) == ("Cara Ann Bill Dora", [], True)
    assert_log_is_sound()


def test_the_api_shows_the_ladder_and_leads_to_the_fixture(club, api_of, olga, ann, cara):
    path, desk = "/api/v1/tournaments/club-ladder/ladder/", "/api/v1/organise/tournaments/club-ladder/"
    assert api_of(None).get(path).json()["rungs"][1]["can_challenge"] == [ann.player_id]
    assert api_of(None).post(f"{path}challenge/", {"opponent": ann.player_id}).status_code == 401
    (made,) = api_of(cara).post(f"{path}challenge/", {"opponent": ann.player_id}).json()["open_challenges"]

    offer = api_of(ann).post(f"/api/v1/{made['fixture']}offer/", {"slow": True}, format="json")
    assert offer.json()["stage"] == "offered"
    result = {"round": made["number"], "table": made["table"], "first": 104, "second": 61}
    assert api_of(olga).post(f"{desk}enter-result/", result).status_code == 200

    (won,) = api_of(None).get(f"{path}results/").json()["results"]
    assert (won["winner"]["name"], won["score"], won["climbed_to"]) == ("Cara", "104–61", 1)
    assert api_of(olga).get(f"/api/v1/leagues/ladder-{club.id}/").status_code == 404


def test_an_organiser_on_the_ladder_can_make_a_link_for_a_rival_between_games(olga, ann, bill):
    ladder = Ladder([olga, ann, bill])
    ladder.play("Ann", "Olga")
    assert issue_link(olga, ann.player)

    fixture = ladder.fixture(ladder.challenge("Bill", "Ann"))
    fixtures.make_offer(ladder.id, fixture.id, by=bill, slow=True)
    fixtures.accept_offer(ladder.id, fixture.id, None, by=ann)
    run_sweeps()
    with pytest.raises(Forbidden, match="cards of Ann"):
        issue_link(olga, ann.player)
