"""The public types of `games.engine` and `games.records` are built and read as in release 1."""

from dataclasses import FrozenInstanceError, astuple, replace

import pytest

from games.engine import HOUSE_RULES, HouseRule
from games.records import Note


def test_a_note_is_frozen_and_takes_its_fields_in_order():
    note = Note(7, "after-the-end", "Over before line %(line)s.", {"line": 7})
    assert (note.line, note.code, str(note)) == (7, "after-the-end", "Over before line 7.")
    with pytest.raises(FrozenInstanceError):
        note.line = 8


def test_the_rule_sets_are_a_field_of_a_house_rule():
    capet = HOUSE_RULES["capet"]
    assert astuple(capet)[:5] == ("capet", 60, (60, 40), ("classic",), "Capet")
    assert HouseRule(*astuple(capet)) == capet
    assert replace(capet, rule_sets=()).rule_sets == ()
