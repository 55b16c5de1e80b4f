import json
import random
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.records import MAX_BYTES, RecordError, score_record

EXAMPLES = Path(__file__).parent / "examples"
FILES = sorted(EXAMPLES.glob("*.piquet"))

DEAL = """\
Deal: 1
Dealer: second
Elder: AS KS JS AH QH JH 8H JC 8C 7C 9D 8D
Younger: TS 7S TH 9H 7H KC QC TC AD QD JD TD
Stock: 9S 8S KH 9C KD QS AC 7D
Elder exchange: KS 8C 7C 9D 8D
Younger exchange: 7S 9H 7H
Elder ruff: AH KH QH JH
Trick: AH TH
Trick: QH 7D
"""
RECORD = "Rules: rubicon\nFirst player: Zoë\nSecond player: Bill\nScore: 10 20\n" + DEAL


def example(name):
    return (EXAMPLES / f"{name}.piquet").read_text(encoding="utf-8")


def fault(data):
    with pytest.raises(RecordError) as caught:
        score_record(data)
    return caught.value.line, caught.value.rule


def notes(text):
    return [note.code for note in score_record(text).notes]


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_an_example_gives_its_json(path):
    scored = score_record(path.read_bytes()).as_json()
    del scored["notes"]
    assert scored == json.loads(path.with_suffix(".json").read_bytes())


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_within_a_deal_only_the_order_of_the_tricks_matters(path):
    header, *deals = re.split("(?m)^(?=Deal:)", path.read_text(encoding="utf-8"))
    for deal in deals:
        first, *lines = deal.splitlines()
        tricks = iter([line for line in lines if line.startswith("Trick")])
        random.Random(0).shuffle(lines)
        header += "\n".join(
            [first, *(next(tricks) if line.startswith("Trick") else line for line in lines), ""]
        )
    assert score_record(header).view == score_record(path.read_bytes()).view


def with_signs(text, signs):
    return re.sub(r"\b([AKQJT789])([SHDC])\b", lambda card: card[1] + signs["SHDC".index(card[2])], text)


TYPED = {
    "lower case": RECORD.lower().replace("zoë", "Zoë"),
    "upper case": RECORD.upper().replace("ZOË", "Zoë"),
    "tens": re.sub(r"\bT([SHDC])\b", r"10\1", RECORD),
    "suit signs": with_signs(RECORD, "♠♥♦♣"),
    "emoji": with_signs(RECORD, [f"{sign}\ufe0f" for sign in "♠♥♦♣"]),
    "commas": re.sub(r"(?<=\b\w[SHDC]) ", ",", RECORD),
    "spaces": RECORD.replace(" ", " \t\xa0").replace(":", " :").replace("\n", " \n\n  # A comment: 1\n  "),
    "modern words": RECORD.replace("ruff", "point").replace("Stock", "Talon"),
    "dealer by name": RECORD.replace("Dealer: second", "Dealer: bill"),
    "no dealer": RECORD.replace("Dealer: second\n", ""),
    "no blank": RECORD + "Younger blank: no\nElder blank: no",
    "score with a dash": RECORD.replace("10 20", "10–20"),
    "time of day": "Time: 19:30\n" + RECORD,
    "CRLF": RECORD.replace("\n", "\r\n"),
    "CR": RECORD.replace("\n", "\r"),
    "pasted mark": "\ufeff" + RECORD,
    **{
        name: RECORD.encode(name)
        for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
    },
}


@pytest.mark.parametrize("name", TYPED)
def test_a_record_as_people_type_it_reads_like_a_clean_one(name):
    sheet = score_record(TYPED[name])
    assert (sheet.view, sheet.names[0]) == (score_record(RECORD).view, "Zoë")
    assert sheet.view.totals == (16, 42)


def test_house_rules_are_read_loosely():
    text = example("classic-plain").replace("Deal: 1", "House: Target = 150, set-of-three=3\nDeal: 1")
    assert score_record(text).view.rules.house == {"target": 150, "set_of_three": 3}


def test_further_headers_are_kept_as_they_are():
    assert score_record("Event: Cup: round 2\n" + RECORD).headers == (("Event", "Cup: round 2"),)


def test_the_sheet_is_the_referees():
    assert score_record(RECORD.partition("Trick")[0]).as_json()["totals"] == [14, 42]


@pytest.mark.parametrize(
    ("old", "new", "line", "rule"),
    [
        ("rubicon", "whist", 1, "bad-rules"),
        ("rubicon\n", "whist\nno colon\n", 1, "bad-rules"),
        ("Score: 10 20", "House: capet=40", 4, "bad-rules"),
        ("Score: 10 20", "House: deals=2 deals=3", 4, "bad-rules"),
        ("Score: 10 20", "House: deals", 4, "bad-value"),
        ("Score: 10 20", "Score: 10", 4, "bad-value"),
        ("Score: 10 20", "Rules: rubicon", 4, "repeated-line"),
        ("rubicon", "au-cent\nScore: 100 0\nDeal: 1", 2, "bad-rules"),
        ("rubicon", "classic", 9, "card-count"),
        ("Deal: 1", "Deal: 9", 5, "bad-rules"),
        ("Deal: 1", "Deal: " + "1" * 5000, 5, "bad-value"),
        ("Deal: 1\n", "", 5, "no-deal"),
        ("Dealer: second", "Dealer: Cy", 6, "unknown-player"),
        ("Dealer: second", "Dealer second", 6, "bad-line"),
        ("Dealer: second", "Date: today", 6, "unknown-line"),
        ("Dealer: second", "Score: 1 2", 6, "unknown-line"),
        ("Dealer: second", "Pique: declared", 6, "unknown-line"),
        ("Dealer: second", "Elder blank: 5", 6, "not-a-blank"),
        ("Dealer: second", "Adjustment: first +1 after move 99", 6, "no-such-move"),
        ("Dealer: second", "Value: 5", 6, "missing-line"),
        ("Dealer: second", "Stop: before elder sets", 13, "after-stop"),
        ("AS KS", "AS AS", 7, "card-repeated"),
        ("AS KS", "AS", 7, "card-count"),
        ("AS KS", "AS 6S", 7, "not-in-pack"),
        ("AS KS", "AS K?", 7, "not-a-card"),
        ("TS 7S", "TS AS", 8, "card-repeated"),
        ("Younger: ", "# ", 5, "missing-line"),
        ("Stock", "# ", 10, "missing-line"),
        ("KS 8C 7C 9D 8D", "KS 8C 7C 9D 8D AS", 10, "discard-count"),
        ("KS 8C 7C 9D 8D", "none", 10, "discard-count"),
        ("Younger exchange", "Elder exchange", 11, "repeated-line"),
        ("Younger exchange", "# ", 12, "missing-line"),
        ("AH KH QH JH", "KS", 12, "card-not-held"),
        ("AH TH", "TH AH", 13, "card-not-held"),
        ("AH TH", "AH TS", 13, "must-follow-suit"),
        ("AH TH", "AH TS\nTrick: nonsense", 13, "must-follow-suit"),
        ("AH TH", "AH", 14, "bad-trick"),
        ("AH TH", "AH TH QH", 13, "bad-trick"),
        ("QH 7D", "AH 7D", 14, "card-not-held"),
        ("QH 7D", "QH 7D\nDeal: 2", 15, "deal-unfinished"),
        ("QH 7D", "QH\x007D", 14, "not-text"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_an_impossible_record_names_its_first_wrong_line_and_the_rule(old, new, line, rule):
    assert fault(RECORD.replace(old, new, 1)) == (line, rule)


def test_deals_follow_in_number_and_turn():
    first = example("published-cavendish-example")
    next_line = first.count("\n") + 1
    assert fault(first + DEAL.replace("Deal: 1", "Deal: 3")) == (next_line, "deal-number")
    assert fault(first + DEAL.replace("Deal: 1", "Deal: 2")) == (next_line + 1, "dealer-out-of-turn")
    assert fault(first + "Trick: AS 7S") == (next_line, "bad-trick")


def test_classic_needs_each_later_dealer_and_has_no_calls():
    text = example("classic-plain")
    next_line = text.count("\n") + 1
    assert fault(text + "Deal: 2\n" + text.partition("Dealer: second\n")[2]) == (next_line, "missing-line")
    assert fault(text + "Elder sets: none") == (next_line, "unknown-line")


def test_what_scores_nothing_gets_a_note():
    assert notes(example("classic-pique")) == []
    assert notes(example("classic-pique-passed")) == ["pique-not-declared"]
    assert notes(example("classic-plain") + "Pique: declared") == ["pique-not-earned"]
    assert notes(example("classic-won-on-the-ruff")) == ["after-the-end"]
    assert notes("Score: 70 0\n" + example("classic-pique")) == ["pique-too-late", "after-the-end"]


def test_deals_after_the_end_are_not_listed():
    sheet = score_record("House: deals=2\n" + example("rubicon-whole-game"))
    assert ([deal.number for deal in sheet.view.deals], sheet.notes[0].code) == ([1, 2], "after-the-end")


@pytest.mark.parametrize(
    ("lines", "winner", "value", "totals"),
    [
        ("End: Zoë resigned", "second", 158, [16, 42]),
        ("End: second ran out of time", "first", 100, [16, 42]),
        ("End: awarded to first\nValue: 7", "first", 7, [16, 42]),
        ("End: awarded as a draw", "draw", 0, [16, 42]),
        ("End: annulled", None, None, [16, 42]),
        ("Adjustment: Bill -5, after move 3\nTime: called", None, None, [16, 37]),
        ("Void: yes\nTime: called", "second", 130, [10, 20]),
    ],
)
def test_lines_for_what_happens_beyond_the_cards(lines, winner, value, totals):
    scored = score_record(RECORD + lines).as_json()
    assert (scored["winner"], scored["value"], scored["totals"]) == (winner, value, totals)


def test_a_resignation_after_the_end_changes_nothing():
    sheet = score_record(example("classic-won-on-the-ruff") + "End: second resigned")
    assert (sheet.result.winner, sheet.ending) == (1, None)


@pytest.mark.parametrize("data", ["", b"", "# Only a comment.\n", "Rules: classic"])
def test_a_record_needs_a_deal(data):
    assert fault(data) == (1, "no-deal")


def test_input_past_a_limit_is_refused():
    full = RECORD.encode().ljust(MAX_BYTES)
    assert score_record(full).view.totals == (16, 42)
    assert fault(full + b" ") == fault("é" * (MAX_BYTES // 2 + 1)) == (1, "too-large")
    assert fault(RECORD + "Adjustment: first 0\n" * 1001) == (1015, "too-large")


def read_or_refuse(data):
    try:
        outcome = score_record(data).as_json()
    except RecordError as error:
        outcome = error.as_json()
    assert json.dumps(outcome, ensure_ascii=False).encode()
    assert "totals" in outcome or outcome["error"]["line"] >= 1


STRAY_LINES = [
    *sorted({line for path in FILES for line in path.read_text(encoding="utf-8").splitlines()[:14]}),
    *["Void: yes", "Void: yes after move 2", "Time: called", "Time: called after move 0", "Pique: undecided"]
    * 9,
    *["Adjustment: first +99 after move 1", "Adjustment: second -7", "End: annulled", "Value: 1", "Deal: 2"]
    * 9,
    *["Stop: before the deal", "Stop: before younger sets", "End: first forfeited", "House: deals=1"] * 9,
]
fuzz = settings(max_examples=200, derandomize=True, deadline=None, database=None)


@fuzz
@given(st.binary() | st.text(st.characters(exclude_categories=())))
def test_noise_raises_only_a_record_error(data):
    read_or_refuse(data)


@fuzz
@given(
    st.sampled_from(FILES),
    st.lists(
        st.tuples(st.integers(0, 130), st.none() | st.sampled_from(STRAY_LINES), st.text(max_size=2)),
        max_size=4,
    ),
)
def test_a_damaged_record_raises_only_a_record_error(path, edits):
    lines = path.read_text(encoding="utf-8").splitlines()
    for place, stray, typo in edits:
        place %= len(lines)
        if stray:
            lines.insert(place, stray)
        else:
            lines[place] = lines[place][:-1] + typo if typo else ""
    read_or_refuse("\n".join(lines))
