"""The game as a French player says it, writes it and types it."""

import re

import pytest
from django.utils import translation

from games import engine, labels
from games.engine.cards import RANKS
from games.records import RecordError, score_record
from games.records.text import RecordLine
from games.records.values import read_cards
from games.rulesets import find_rule_sets
from tests.support.games import new_game

FRENCH = {"Accept-Language": "fr"}
SAMPLE = find_rule_sets()["classic"].sample


def type_in_french(record):
    ranks, suits = {"K": "R", "Q": "D", "J": "V", "T": "10"}, {"S": "P", "H": "Co", "D": "Ca", "C": "T"}
    typed = re.sub(r"\b([6-9TJQKA])([SHDC])\b", lambda c: ranks.get(c[1], c[1]) + suits[c[2]], record)
    return typed.replace(":", "\N{NO-BREAK SPACE}:")


@pytest.mark.parametrize(
    ("part", "cards", "said"),
    [
        ("ruff", "AS KS 9S 8S", "point de 4, valant 38"),
        ("sequences", "KS QS JS TS 9S AH KH QH", "quinte au roi, tierce majeure"),
        ("sequences", "QD JD TD 9D", "quatrième à la dame"),
        ("sets", "AS AH AD AC KS KH KD", "quatorze d’as, brelan de rois"),
    ],
)
def test_calls_have_their_french_names(part, cards, said):
    with translation.override("fr"):
        assert labels.say_hand(engine.make_rules("rubicon"), cards.split(), [part]) == said


def test_every_sequence_can_be_said():
    for top in range(2, len(RANKS)):
        for size in range(3, top + 2):
            cards = [rank + "S" for rank in RANKS[top + 1 - size : top + 1]]
            said = labels.say_hand(engine.make_rules("classic"), cards, ["sequences"])
            assert said == f"sequence of {size} to the {labels.name_card(cards[-1]).split()[0]}"


def test_a_record_may_be_typed_with_french_letters():
    assert "RP DP 6P RCo RCa 10Ca" in type_in_french(SAMPLE)
    assert score_record(type_in_french(SAMPLE)).view == score_record(SAMPLE).view


def test_no_english_card_is_read_as_a_french_one():
    rules = engine.make_rules("classic")
    for suits in ("SHDC", "shdc", "♠♥♦♣", "♤♡♢♧"):
        typed = " ".join(rank + suits["SHDC".index(suit)] for rank, suit in rules.pack)
        for text in (typed, typed.lower().replace("t", "10")):
            assert read_cards(RecordLine(1, "stock", "Stock", text), rules) == rules.pack


def test_a_french_rank_with_c_alone_is_not_guessed_at():
    with pytest.raises(RecordError, match="“RC” is not a card"):
        score_record(SAMPLE.replace("KC", "RC"))


def test_a_fault_names_its_cards_with_the_readers_letters(browser_of, ann, bill):
    record = type_in_french(SAMPLE.replace("Trick: KH TH", "Trick: KH JS"))
    for path in ("/score/", f"/games/{new_game(ann, bill, paper=True)}/typed-record/"):
        page = browser_of(ann).post(path, {"record": record}, headers=FRENCH)
        assert "V♠ ne fournit pas sur R♥" in page.text


def test_the_scripts_catalogue_has_an_address_for_each_language(client, ann, bill):
    path = f"/games/{new_game(ann, bill)}/"
    english, french = (
        re.search(r'src="(/games/catalogue[^"]*)"', client.get(path, headers=headers).text)[1]
        for headers in ({}, FRENCH)
    )
    assert "Tout taire" in client.get(french).text
    assert "Tout taire" not in client.get(english, headers=FRENCH).text
