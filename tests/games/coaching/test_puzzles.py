from games import engine
from games.domain.review import puzzles
from games.presenters.review_hand import compare
from tests.benchmarks.bench_drills import holds, list_turns


def test_only_clear_decisions_are_used_and_their_answers_hold_on_a_fresh_seed():
    used = left_out = 0
    for number, rules in enumerate(engine.RULE_SETS.values()):
        turns = list_turns(rules, f"test {number}", "random")
        cards = [turn for turn in turns if isinstance(turn.move, engine.Play)][12:20]
        discards = [turn for turn in turns if isinstance(turn.move, engine.Exchange)][: number == 0]
        for turn in (*discards, *cards):
            if len(engine.legal(turn.before, turn.move.seat).play) == 1:
                continue
            if solution := puzzles.solve(turn):
                assert solution.made.loss >= puzzles.COSTLY
                assert holds(turn, solution.right)
            used, left_out = used + bool(solution), left_out + (not solution)
    assert used >= 2
    assert left_out >= 2


def test_a_rival_answer_within_the_noise_makes_a_decision_unclear():
    losses = {("AS",): (0, 0), ("7S",): (6, 0.5)}
    assert puzzles._is_clear(losses | {("KS",): (1.5, 0.3)}, ("7S",))
    assert not puzzles._is_clear(losses | {("KS",): (1.5, 0.6)}, ("7S",))
    assert not puzzles._is_clear(losses | {("7S",): (6, 1.8)}, ("7S",))


def test_a_better_discard_is_marked_on_the_hand():
    advice = compare(("AS", "9S", "7H", "7C"), ("7H", "7C"), ("9S", "7H"), is_discard=True)
    assert advice.sentence == "Keep 7♣, throw 9♠."
    assert [mark for _card, mark in advice.cards] == ["", "throw", "gone", "keep"]
