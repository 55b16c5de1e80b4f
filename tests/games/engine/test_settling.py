"""Settling a deal from its points agrees with playing it, and takes no points that a deal cannot give."""

from itertools import groupby

import pytest

from games import engine as e
from games.bots import BOTS
from games.bots.selfplay import play_game
from games.engine.possible import check_points
from games.engine.settling import SOURCES, Points, settle_points
from tests.games.engine.tables import every_variant, play_at_random, refused


def list_deals(rules):
    """Each deal of seeded games, with the totals before it. Everything is elder's, then younger's."""
    games = [play_at_random(rules, seed)[1][-1] for seed in range(12)]
    # Skill against none makes the piques and capets that random play seldom does.
    games += [play_game(rules, (BOTS["club"], BOTS["random"]), seed).state for seed in range(12)]
    for state in games:
        totals = (0, 0)
        for deal in e.referee_view(state).deals:
            elder = 1 - deal.dealer
            yield deal, elder, (totals[elder], totals[1 - elder])
            totals = (totals[0] + deal.points[0], totals[1] + deal.points[1])


def as_runs(entries):
    """As the page asks for them: a player's points in a row are one number."""
    runs = groupby(entries, key=lambda entry: (entry.seat, entry.column))
    return [Points(seat, column, sum(entry.points for entry in run)) for (seat, column), run in runs]


@every_variant
def test_points_alone_settle_every_deal_as_its_cards_did(rules):
    for deal, elder, totals in list_deals(rules):
        entries = [Points(s.seat ^ elder, s.column, s.points) for s in deal.scores if s.column in SOURCES]
        declared = any(score.column == "pique" for score in deal.scores)
        last_trick = any((score.reason, score.points) == ("last-trick", 2) for score in deal.scores)
        bonuses = [(b.seat ^ elder, b.name, b.outcome, b.reached_in) for b in deal.bonuses]
        for given in (entries, as_runs(entries)):
            settled = settle_points(rules, given, totals, declared, last_trick=last_trick)
            assert [(b.seat, b.name, b.outcome, b.reached_in) for b in settled.bonuses] == bonuses
            assert settled.points == (deal.points[elder], deal.points[1 - elder])
        assert [check_points(rules, entries[:end]) for end in range(len(entries) + 1)] == [None] * (
            len(entries) + 1
        )


def read(text):
    """Such as "E sets 14, Y tricks 2"."""
    return [Points("EY".index(who), part, int(n)) for who, part, n in map(str.split, text.split(","))]


def test_younger_has_no_pique_where_elders_first_lead_scores():
    entries = read("Y ruff 6, Y sequences 19, Y sets 3, Y tricks 2")
    settled = settle_points(e.make_rules("rubicon"), entries)
    assert settled.bonuses == (e.Bonus(1, "pique", "opponent-scored", "tricks", "tricks"),)
    assert settled.points == (1, 30)
    assert settle_points(e.make_rules("au-cent"), entries, (99, 60)).totals == (100, 88)


def test_a_run_of_two_counts_a_point_at_a_time():
    entries = read("E ruff 12, E sequences 4, E sets 13, E tricks 2")
    for last_trick in (False, True):  # Two points into the play, it cannot have been the last.
        assert settle_points(e.make_rules("classic"), entries, (69, 0), last_trick=last_trick).totals == (
            129,
            0,
        )


@pytest.mark.parametrize(
    ("name", "house", "entries", "rule"),
    [
        ("rubicon", {}, "E ruff 51", "bad-ruff"),
        ("classic", {}, "E ruff 5", "bad-ruff"),
        ("classic", {"ruff": "suit"}, "E ruff 9", "bad-ruff"),
        ("classic", {}, "Y blank 10", "bad-blank"),
        ("classic", {}, "E sequences 5", "bad-sequences"),
        ("rubicon", {}, "E sequences 18, E sequences 18", "bad-sequences"),
        ("classic", {}, "E sets 3", "bad-sets"),
        ("rubicon", {}, "E sets 13", "bad-sets"),
        ("rubicon", {}, "E sequences 17, E sets 28", "too-many-cards"),
        ("rubicon", {}, "E ruff 8, E sets 28", "too-many-cards"),
        ("rubicon", {}, "E tricks 14", "bad-tricks"),
        ("rubicon", {}, "E tricks 1, Y tricks 2, E cards 40", "bad-cards"),
        ("classic", {}, "E tricks 2, Y cards 60", "bad-cards"),
        ("classic", {}, "Y tricks 20, E cards 10", "bad-cards"),
    ],
)
def test_what_no_deal_gives_is_refused(name, house, entries, rule):
    with refused(rule):
        check_points(e.make_rules(name, house), read(entries))


@pytest.mark.parametrize(
    ("name", "entries", "doubt"),
    [
        ("rubicon", "E tricks 1, Y tricks 1, E tricks 2", "out-of-order"),
        ("classic", "Y sets 27, Y cards 10", "tricks-missing"),
        ("classic", "E tricks 1, Y tricks 16, Y cards 60", None),
        ("rubicon", "Y blank 10, Y tricks 13, Y cards 40", None),
    ],
)
def test_tricks_that_cannot_be_the_whole_story_are_questioned(name, entries, doubt):
    assert check_points(e.make_rules(name), read(entries)) == doubt
