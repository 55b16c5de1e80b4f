from dataclasses import replace

import pytest

from games import engine
from games.rulesets import find_rule_sets

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("rule_set", "told"),
    [
        (
            "classic",
            ["Ruff of 47: <b>11 points", "Three aces: <b>13 points", "No pique for Ann", "by 48 to 13"],
        ),
        ("rubicon", ["making 47: <b>5 points", "150 to 99 is worth 349", "Ann scores a pique", "by 76 to 5"]),
        ("au-cent", ["Three aces: <b>3 points", "100 to 49 is worth 2", "Ann wins by 106 to 42"]),
    ],
)
def test_a_rule_sets_page_has_its_own_figures_and_house_rules(client, rule_set, told):
    assert f'href="/rules/{rule_set}/"' in client.get("/rules/").text
    page = client.get(f"/rules/{rule_set}/").text
    assert [phrase for phrase in told if phrase not in page] == []
    for rule in engine.HOUSE_RULES.values():
        assert (rule.help.replace("'", "&#x27;") in page) == (rule_set in rule.rule_sets), rule.name


def test_the_worked_deal_is_computed(client, monkeypatch):
    classic = find_rule_sets()["classic"]
    monkeypatch.setitem(
        find_rule_sets(), "classic", replace(classic, sample="House: ruff=suit\n" + classic.sample)
    )
    assert "by 41 to 13" in client.get("/rules/classic/").text


def test_an_unknown_rule_set_is_not_found(client):
    assert client.get("/rules/whist/").status_code == 404
