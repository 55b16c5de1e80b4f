"""`simulate` for the formats that need somebody at the desk. On paper it takes no workers."""

import pytest

from piquet_site.core.errors import Refusal
from tests.support.tournaments import tournament_of
from tournaments.services import simulation

pytestmark = pytest.mark.django_db


def simulate(players, format, **choices):
    t = simulation.set_up(
        players, format=format, rounds=None, rules="classic", seed=1, paper=True, duplicate=False, **choices
    )
    list(simulation.follow(t.id))
    return simulation.summarise(tournament_of(t.id))


def test_teams_in_groups_are_named_and_have_their_group_and_board_points():
    summary = simulate(8, "groups", boards=2, groups=2, qualify=1)
    first = summary["rounds"][0]["matches"][0]
    assert ({name[:4] for name in first["players"]}, len(first["games"])) == ({"Team"}, 2)
    assert sorted(row["group"] for row in summary["standings"]) == ["A", "A", "B", "B"]
    assert sum(row["board_points"] for row in summary["standings"]) == 4


def test_a_drop_in_lists_its_matches_in_order():
    summary = simulate(5, "drop-in")
    winners = [match["winner"] for each in summary["rounds"] for match in each["matches"]]
    assert len(winners) == 6
    assert all(row["points"] == winners.count(row["name"]) for row in summary["standings"])


@pytest.mark.parametrize(
    ("format", "choices", "problem"),
    [
        ("swiss", {"groups": 2}, "are for groups"),
        ("swiss", {"boards": 4}, "whole teams"),
        ("drop-in", {"boards": 2}, "not for teams"),
        ("groups", {"groups": 4}, "at least 8"),
    ],
)
def test_what_cannot_be_played_is_refused(format, choices, problem):
    with pytest.raises(Refusal, match=problem):
        simulate(6, format, **choices)
