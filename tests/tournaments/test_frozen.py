from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from games.eventlog.events import Value
from tournaments.domain.frozen import FrozenDict, cached_per_state


@given(st.lists(st.tuples(st.integers(0, 9), st.none() | st.integers())))
def test_a_frozen_dict_reads_as_a_dict_would_and_leaves_earlier_ones_alone(steps):
    versions = [(FrozenDict(), {})]
    for key, value in steps:
        frozen, plain = versions[-1]
        if value is None:
            versions.append((frozen.without(key), {k: v for k, v in plain.items() if k != key}))
        else:
            versions.append((frozen | {key: value}, plain | {key: value}))
    for frozen, plain in versions:
        assert (list(frozen.items()), len(frozen), frozen.get(3)) == (
            [*plain.items()],
            len(plain),
            plain.get(3),
        )
        assert frozen == plain


def test_an_answer_is_kept_for_its_own_state_only():
    class State(Value, frozen=True, dict=True):
        number: int

    @cached_per_state
    def add(state, more):
        return [state.number + more]

    state = State(1)
    assert add(state, 1) is add(state, 1)
    assert (add(state, 2), add(replace(state, number=5), 1)) == ([3], [6])
