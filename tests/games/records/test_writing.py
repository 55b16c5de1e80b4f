import random
import re
from pathlib import Path

import pytest

from games import engine as e
from games.records import Ending, score_record, write_record
from tests.games.engine.tables import every_variant, play_at_random


def list_scores(seen):
    return [(deal.number, deal.dealer, deal.scores, deal.bonuses, deal.tricks) for deal in seen.deals]


@every_variant
def test_a_game_stopped_anywhere_exports_to_a_record_that_scores_as_it_did(rules):
    for seed in range(14):
        actions, states = play_at_random(rules, seed, rulings=0.04 * (seed % 2))
        rare = (e.DeclareBlank, e.DeclarePique, e.PassPique, e.Adjust, e.VoidDeal, e.CallTime)
        stops = {
            at + after
            for at, action in enumerate(actions[:80])
            if isinstance(action, rare)
            for after in (0, 1)
        }
        stops |= {seed, len(actions), *random.Random(seed).choices(range(len(actions)), k=3)}
        for stop in sorted(stops.intersection(range(len(states)))):
            sheet = score_record(write_record(rules, actions[:stop]))
            seen = e.referee_view(states[stop])
            assert list_scores(sheet.view) == list_scores(seen)
            assert (sheet.view.totals, sheet.result, sheet.view.turn) == (seen.totals, seen.result, seen.turn)
            assert (sheet.view.rules, sheet.view.time_called) == (rules, seen.time_called)
            assert {note.code for note in sheet.notes} <= {"pique-not-declared", "pique-too-late"}


@pytest.mark.parametrize("stop", [0, 9])
@pytest.mark.parametrize(
    "ending",
    [
        Ending("resigned", 0),
        Ending("out-of-time", 1, 120),
        Ending("forfeited", 1),
        Ending("awarded", 0, 3),
        Ending("awarded"),
        Ending("annulled"),
    ],
)
def test_an_ending_is_read_back(ending, stop):
    rules = e.make_rules("rubicon")
    sheet = score_record(write_record(rules, play_at_random(rules, 0)[0][:stop], ending=ending))
    assert sheet.ending == ending
    assert (sheet.result and sheet.result.winner) == ending.winner


def test_a_written_record_is_what_a_person_would_type():
    rules = e.make_rules("au-cent", {"target": 150})
    actions = [
        e.Deal(rules.pack),
        e.Exchange(1, ("TS", "9S")),
        e.Adjust(0, -5),
        e.Exchange(0, ()),
        e.Call(1, ()),
    ]
    text = write_record(rules, actions, ("Ann", "Bill"), [("Event", "Cup")], Ending("resigned", 1), 0, (7, 0))
    assert text.splitlines() == [
        "Event: Cup",
        "Rules: au-cent",
        "House: target=150",
        "First player: Ann",
        "Second player: Bill",
        "Score: 7 0",
        "",
        "Deal: 1",
        "Dealer: first",
        "Elder: AS KS TS 9S AH KH TH 9H AD KD TD 9D",
        "Younger: QS JS 8S 7S QH JH 8H 7H QD JD 8D 7D",
        "Stock: AC KC QC JC TC 9C 8C 7C",
        "Elder exchange: TS 9S",
        "Younger exchange: none",
        "Elder ruff: none",
        "Stop: before younger ruff",
        "Adjustment: first -5 after move 1",
        "",
        "End: first resigned",
    ]


def test_names_and_headers_stay_text():
    rules = e.make_rules("classic")
    sheet = score_record(write_record(rules, [], ("A\nScore: 99 0\x00", ""), [("Event", "x\rEnd: annulled")]))
    assert (sheet.names, sheet.view.totals) == (("A Score: 99 0", "Second"), (0, 0))
    assert (sheet.headers, sheet.ending) == ((("Event", "x End: annulled"),), None)
    with pytest.raises(ValueError, match="further header"):
        write_record(rules, [], headers=[("score", "99 0")])


def test_the_record_in_the_manual_scores_as_the_manual_says():
    manual = (Path(__file__).parents[3] / "docs" / "records.md").read_text(encoding="utf-8")
    record, totals = re.search(r'```text\n(.*?)```.*?"totals": \[(.*?)\]', manual, re.DOTALL).groups()
    assert ", ".join(map(str, score_record(record).view.totals)) == totals
