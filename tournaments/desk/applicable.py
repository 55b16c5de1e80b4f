"""Which settings apply to an event. One that does not is never a reason to refuse it."""

from collections.abc import Iterable

from django.forms import Form
from django.http import QueryDict

from piquet_site.core.conditions import applies
from tournaments.domain.plan import Plan
from tournaments.standings import TieBreak


def drop_hidden_answers(posted: QueryDict, plan: Plan, forms: Iterable[Form]) -> QueryDict:
    """Leave out the answers to questions that the page hides."""
    answers = posted.copy()
    answers.setdefault("format", plan.format)  # It is not posted once play has begun.
    answers["clock"] = "none" if posted.get("venue") == "paper" else posted.get("clock", "none")
    for form in forms:
        for name, field in form.fields.items():
            if not applies(field, answers):
                answers.pop(name, None)
    # Left empty, the rounds would be proposed afresh.
    if posted.get("rounds"):
        answers.setdefault("rounds", str(plan.rounds))
    return answers


def fit_tie_breaks(plan: Plan) -> tuple[TieBreak, ...]:
    """Return the plan's tie-breaks that its format can use, or the default ones if it can use none."""
    usable = tuple(each for each in plan.tie_breaks if each in plan.stage.allowed_tie_breaks)
    return usable if usable or not plan.tie_breaks else Plan().tie_breaks
