import pytest

from games import engine as e


def test_packs_have_a_fixed_order():
    classic, rubicon = e.make_rules("classic").pack, e.make_rules("rubicon").pack
    assert " ".join(classic[:10]) == "AS KS QS JS TS 9S 8S 7S 6S AH"
    assert classic[::9] == ("AS", "AH", "AD", "AC")
    assert len(set(classic)) == 36
    assert rubicon == tuple(card for card in classic if card[0] != "6") == e.make_rules("au-cent").pack


def test_house_holds_only_what_differs_from_the_default():
    rules = e.make_rules("classic", {"capet": 40, "target": 100, "deals": None, "dealer": "alternate"})
    assert rules.house == {"dealer": "alternate", "capet": 40}
    assert e.make_rules("classic", rules.house) == rules


def test_every_value_in_the_table_of_house_rules_is_accepted():
    for rule in e.HOUSE_RULES.values():
        for name in rule.rule_sets:
            for value in rule.values:
                assert getattr(e.make_rules(name, {rule.name: value}), rule.name) == value


@pytest.mark.parametrize(
    ("name", "house", "message"),
    [
        ("whist", {}, "no rule set called “whist”"),
        ("classic", {"trumps": 1}, "no house rule called “trumps”"),
        ("rubicon", {"target": 100}, "does not apply to rubicon"),
        ("au-cent", {"capet": 40}, "does not apply to au-cent"),
        ("classic", {"target": 49}, "from 50 to 500"),
        ("classic", {"target": 150.0}, "from 50 to 500"),
        ("classic", {"deals": True}, "from 1 to 24"),
        ("classic", {"capet": [40]}, "one of 60, 40"),
        ("classic", {"target": 150, "deals": 2}, "not both"),
    ],
)
def test_bad_rules_are_refused_with_the_cause(name, house, message):
    with pytest.raises(e.RulesError, match=message) as caught:
        e.make_rules(name, house)
    assert caught.value.template % caught.value.params == str(caught.value)
