"""Which settings apply to an event. One that does not is never a reason to refuse it."""

from django.http import QueryDict

from games import engine
from tournaments.domain.plan import Plan
from tournaments.standings import TieBreak, list_tie_breaks

_KNOCKOUTS = ("knockout", "double-knockout")


def drop_hidden_answers(posted: QueryDict, plan: Plan) -> QueryDict:
    """Leave out the answers to questions that the page hides. setup.css hides the same ones."""
    answers = posted.copy()
    # Once play has begun, the format is not posted.
    chosen, venue = posted.get("format", plan.format), posted.get("venue")
    clock = "none" if venue == "paper" else posted.get("clock", "none")
    hidden = {
        "playoff": chosen in _KNOCKOUTS,
        "computers": venue != "online",
        "round_times": posted.get("pace") != "times",
        "days": clock != "days",
        **dict.fromkeys(["minutes", "increment"], clock != "minutes"),
        **dict.fromkeys(["boards", "board_cap"], venue != "online" or chosen in _KNOCKOUTS),
        **{
            f"house_{name}": posted.get("rule_set") not in rule.rule_sets
            for name, rule in engine.HOUSE_RULES.items()
        },
    }
    for name, is_hidden in hidden.items():
        if is_hidden:
            answers.pop(name, None)
    answers["clock"] = clock
    if chosen != "swiss" and posted.get("rounds"):
        answers["rounds"] = str(plan.rounds)
    return answers


def fit_tie_breaks(plan: Plan) -> tuple[TieBreak, ...]:
    """The plan's tie-breaks that its format can use; the usual ones if it can use none of them."""
    usable = tuple(each for each in plan.tie_breaks if each in list_tie_breaks(plan.system))
    return usable if usable or not plan.tie_breaks else Plan().tie_breaks
