import pytest

from games import labels
from games.api.terms import TermsSerializer
from games.domain.terms import Terms, TimeControl
from games.web.table.forms import TermsForm

TERMS = {
    "Classic · No clock": Terms(),
    "Classic · Target: 150 · Capet: 40 · Ruff: pips of the best suit · 10 min + 5 s a move": Terms(
        "classic", {"target": 150, "capet": 40, "ruff": "suit"}, TimeControl(600, 5)
    ),
    "Rubicon · Deals: 2 · 3 days a move": Terms("rubicon", {"deals": 2}, TimeControl(259200, per_move=True)),
    "Au cent · 5 min each": Terms("au-cent", {}, TimeControl(300)),
}


@pytest.mark.parametrize(("text", "terms"), TERMS.items())
def test_terms_come_back_from_the_form_and_the_api_as_they_went_in(text, terms):
    shown = TermsForm(terms=terms)
    sent = TermsForm({field.name: field.value() for field in shown if field.value() is not None})
    serializer = TermsSerializer(data=TermsSerializer(terms).data)

    assert sent.is_valid()
    assert serializer.is_valid()
    assert sent.terms() == serializer.validated_data == terms
    assert shown.has_house_rules == bool(terms.house)
    assert labels.describe_terms(terms) == text


def test_house_rules_of_another_rule_set_are_left_out():
    form = TermsForm({"rule_set": "rubicon", "house_capet": "40", "house_target": "150"})

    assert form.is_valid()
    assert form.terms() == Terms("rubicon")


@pytest.mark.parametrize(
    ("data", "field"),
    [
        ({"house_target": "150", "house_deals": "2"}, "house_deals"),
        ({"house_target": "20"}, "house_target"),
        ({"clock": "minutes"}, "minutes"),
        ({"clock": "days", "days": "99"}, "days"),
        ({"rule_set": "whist"}, "rule_set"),
    ],
)
def test_the_form_names_the_field_at_fault(data, field):
    assert list(TermsForm({"rule_set": "classic", **data}).errors) == [field]


@pytest.mark.parametrize(
    "data",
    [
        {"house": {"target": [1]}},
        {"rule_set": "rubicon", "house": {"capet": 40}},
        {"clock": {"seconds": 0}},
        {"clock": {"seconds": 86400, "per_move": True, "increment": 5}},
    ],
)
def test_the_api_refuses_impossible_terms(db, data):
    assert not TermsSerializer(data=data).is_valid()
