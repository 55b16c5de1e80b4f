"""A late correction that changes the order of a playoff's qualifiers."""

from tests.support.background import assert_log_is_sound
from tests.support.tournaments import better_seed_wins, finish_round, play_rounds, start_next
from tournaments.domain import schedule
from tournaments.services import results


def begin_playoff(desk_of, **plan):
    """Of four, three go through, and P1 has the bye."""
    desk = desk_of(4, format="round-robin", playoff=3, **plan)
    play_rounds(desk.id, 3)
    start_next(desk.id)
    return desk, list(desk.t.entries)


def reversal(desk, *players):
    match = next(match for match in desk.t.matches if set(match.players) == set(players))
    first, second = better_seed_wins(desk.t, match)[::-1]
    form = desk.form("enter-result", "desk-match", *match.key)
    return form | {"first": first, "second": second, "reason": "Wrong way round"}


def resting(desk):
    return list(desk.t.rounds[3].sheet.sit_outs)


def test_with_real_cards_the_desk_is_asked_and_the_bye_moves(desk_of):
    desk, p = begin_playoff(desk_of)

    assert "now gives P2 a bye" in desk.go_ahead("enter-result", **reversal(desk, p[0], p[1]))

    assert "It should be" in desk.read("desk-ruling")
    desk.do("rule-on-bracket", replay=True, reason="Not begun")
    assert (resting(desk), set(desk.t.unfinished[0].players)) == ([p[1]], {p[0], p[2]})
    finish_round(desk.id)
    assert play_rounds(desk.id).status == "finished"
    assert_log_is_sound()


def test_online_a_playoff_that_has_not_begun_is_seeded_again(desk_of):
    desk, p = begin_playoff(desk_of, venue="online")

    assert "now gives P2 a bye" in desk.go_ahead("enter-result", **reversal(desk, p[0], p[1]))

    assert (resting(desk), schedule.needs_ruling(desk.t)) == ([p[1]], False)
    assert set(desk.t.unfinished[0].players) == {p[0], p[2]}


def test_one_that_has_begun_can_stand_and_is_not_asked_about_again(desk_of):
    desk, p = begin_playoff(desk_of, venue="online")
    finish_round(desk.id)
    assert "You will be asked" in desk.go_ahead("enter-result", **reversal(desk, p[0], p[1]))

    desk.do("rule-on-bracket", replay=False, reason="Too late")
    results.enter_result(desk.id, 1, 1, desk.t.match_at(1, 1).counted[0].totals, by=None, reason="Checked")

    assert (resting(desk), schedule.needs_ruling(desk.t)) == ([p[0]], False)
    assert "The seeding stands" in desk.read("tournament-history")


def test_an_order_that_moves_no_bye_and_no_match_asks_nothing(desk_of):
    desk, p = begin_playoff(desk_of)

    desk.do("enter-result", **reversal(desk, p[1], p[2]))

    assert not schedule.needs_ruling(desk.t)


def test_a_new_qualifier_does_not_inherit_the_bye_of_the_one_who_drops_out(desk_of):
    desk = desk_of(6, format="groups", groups=3, qualify=1)
    play_rounds(desk.id, 1, lambda t, match: (105, 60 + 10 * match.table))
    start_next(desk.id)
    top, second, _third = desk.t.bracket_seeds
    match = next(match for match in desk.t.matches if top in match.players)

    results.enter_result(desk.id, *match.key, (104, 105), by=None, reason="Misread")
    results.rule_on_bracket(desk.id, replay=True, by=None, reason="Not begun")

    assert list(desk.t.rounds[1].sheet.sit_outs) == [second]


def test_a_new_order_is_questioned_after_a_ruling_has_kept_a_qualifier_out(desk_of):
    desk, p = begin_playoff(desk_of)
    desk.go_ahead("enter-result", **reversal(desk, p[2], p[3]))
    desk.do("rule-on-bracket", replay=False, reason="Gone home")

    assert "now gives P2 a bye" in desk.go_ahead("enter-result", **reversal(desk, p[0], p[1]))

    desk.do("rule-on-bracket", replay=True, reason="Not begun")
    assert (desk.t.bracket_seeds, desk.t.passed_over) == ((p[1], p[0], p[2]), (p[3],))
    assert not schedule.needs_ruling(desk.t)
