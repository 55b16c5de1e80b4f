"""Tournaments and their players' accounts."""

import pytest
from django.urls import reverse

from accounts.membership.services import merge, separate, suspend
from accounts.models import Player
from accounts.personal.download import collect_data
from accounts.personal.erasure import erase_account, erase_player
from accounts.ratings.queries import ratings_of
from accounts.ratings.services import update_ratings
from games.domain.terms import Terms
from piquet_site.core.errors import Conflict
from tests.support.background import assert_log_is_sound, run_sweeps
from tests.support.games import new_game, state_of
from tests.support.tournaments import (
    finish_round,
    new_players,
    new_tournament,
    play_rounds,
    points_of,
    start_next,
    tournament_of,
)
from tournaments.services import entries, results

pytestmark = pytest.mark.django_db


def test_players_are_seeded_by_their_rating_in_the_events_rule_set(ann, bill):
    new_game(bill, ann, Terms("rubicon"), rated=True, paper=True, totals=(200, 110))
    update_ratings()
    imported = Player.objects.create(name="Dora", starting_rating=1900)

    def seeds(rule_set):
        t = tournament_of(new_tournament([ann, bill, imported], terms=Terms(rule_set)))
        return [entry.rating for entry in t.entries.values()]

    loser, winner, newcomer = seeds("rubicon")
    assert loser < 1500 < winner < newcomer == 1900
    assert seeds("classic") == [1500, 1500, 1900]


@pytest.mark.parametrize("fate", ["suspended", "erased", "merged"])
def test_only_members_are_entered(olga, ann, fate):
    member, other = new_players(2)
    {"suspended": suspend, "erased": erase_player, "merged": lambda *both: merge(*both, ann.player)}[fate](
        olga, other
    )
    cup = new_tournament([])
    with pytest.raises(Conflict, match="merged" if fate == "merged" else "cannot play"):
        entries.admit(cup, [member, other], by=olga)
    assert not tournament_of(cup).entries


def test_a_bye_and_a_forfeit_move_no_rating():
    players = new_players(5)
    cup = new_tournament(players, rounds=1)
    forfeited, played = start_next(cup).matches.values()
    entries.withdraw(cup, forfeited.players[0], by=None)
    results.enter_result(cup, *played.key, (60, 105), by=None)
    run_sweeps()
    assert {who for who, each in ratings_of(players, "classic").items() if each.games} == set(played.players)


def test_a_record_is_merged_once_it_has_nothing_to_play_and_its_results_stand(olga, ann):
    paper, *others = new_players(4)
    cup = new_tournament([paper, *others], rounds=2)
    play_rounds(cup, 1)
    with pytest.raises(Conflict, match="Winter Cup"):
        merge(olga, paper, Player.objects.create(name="Pat"))
    play_rounds(cup)
    table = points_of(cup)

    merge(olga, paper, ann.player)
    run_sweeps()
    assert points_of(cup) == table
    assert ratings_of([ann.player], "classic")[ann.player_id].games == 2
    assert [(row["name"], row["rank"]) for row in collect_data(ann)["tournaments"]] == [("Winter Cup", 1)]
    assert_log_is_sound()

    separate(olga, paper)
    assert collect_data(ann)["tournaments"] == []


def test_a_login_is_not_merged_away_from_its_table(olga, ann, bill, cara):
    new_game(ann, cara)
    with pytest.raises(Conflict, match="casual game"):
        merge(olga, ann.player, bill.player)


def test_an_erased_player_leaves_what_is_to_come_and_their_results_stand(ann, bill):
    others = new_players(3)
    running = new_tournament([ann, *others], rounds=3)
    play_rounds(running, 1, lambda t, match: (105, 60) if match.players[0] == ann.player_id else (60, 105))
    start_next(running)
    online = new_tournament([ann, bill], venue="online", rounds=1)
    game = start_next(online).matches[1].games[0].id
    coming = new_tournament([ann, bill])
    name = ann.player.name

    erase_account(ann)
    finish_round(running)
    assert ann.player_id not in {p for match in start_next(running).matches.values() for p in match.players}
    assert name not in points_of(running)
    assert points_of(running)[f"Former player {ann.player_id[:4]}"] == 1
    assert state_of(game).outcome
    assert points_of(online)[bill.player.name] == 1
    assert ann.player_id in tournament_of(coming).withdrawn
    run_sweeps()
    assert_log_is_sound()


def test_a_tournaments_pages_follow_a_merge_and_forget_the_erased(olga, ann, client):
    paper, *others = new_players(3)
    gone = Player.objects.create(name="Wilhelmina")
    t = play_rounds(new_tournament([paper, *others, gone], rounds=2))
    merge(olga, paper, ann.player)
    erase_player(olga, gone)

    for name, *rest in [
        ("tournament",),
        ("tournament-round", 1),
        ("tournament-crosstable",),
        ("tournament-card", gone.id),
        ("tournament-screen",),
        ("tournament-file", "standings", "csv"),
    ]:
        text = client.get(reverse(name, args=[t.slug, *rest])).text
        assert gone.name in text, name
        assert "Wilhelmina" not in text, name
    assert (
        ann.player.get_absolute_url() in client.get(reverse("tournament-card", args=[t.slug, paper.id])).text
    )
    assert "Winter Cup" in client.get(paper.get_absolute_url(), follow=True).text
    assert "Winter Cup" in client.get(ann.player.get_absolute_url()).text
