"""`released/` holds games as a release stored them. Never make them again: add others."""

import json
import re
from pathlib import Path

import msgspec
import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from games.domain.audit_file import read_file, seal, write_file
from games.domain.signatures import issue_receipt
from games.eventlog import chain
from games.eventlog.chain import EventRow
from games.models import StoredEvent
from games.services.verifying import Unproven, check_export
from tests.support.games import state_of

RELEASED = Path(__file__).parent / "released"
SAMPLE = (RELEASED / "au-cent.json").read_bytes()
KEY = Ed25519PrivateKey.from_private_bytes(bytes(32))
QUICKLY = settings(max_examples=100, derandomize=True, deadline=None, database=None)


def links_of(data):
    file = read_file(data)
    return [EventRow(file.stream, *msgspec.structs.astuple(event)) for event in file.events]


def rewritten(links):
    """What whoever holds the key can make: every hash worked out afresh, and a good signature."""
    chained, previous = [], chain.GENESIS
    for sequence, link in enumerate(links, 1):
        link = link._replace(sequence=sequence)
        previous = chain.hash_row(link, previous)
        chained.append(link._replace(hash=previous))
    return write_file(seal(chained, ("Ann", "Bill"), KEY)).encode()


def with_payload(links, kind, change):
    place = next(place for place, link in enumerate(links) if link.type == kind)
    payload = json.loads(links[place].payload)
    changed = links[place]._replace(payload=json.dumps(payload | change(payload)))
    return [*links[:place], changed, *links[place + 1 :]]


@pytest.mark.parametrize(
    ("name", "totals"), [("classic", (31, 102)), ("rubicon", (69, 42)), ("au-cent", (11, 30))]
)
def test_games_stored_by_an_earlier_release_replay_to_the_same_scores(name, totals, db):
    data = (RELEASED / f"{name}.json").read_bytes()
    links = links_of(data)
    StoredEvent.objects.bulk_create(StoredEvent(**link._asdict()) for link in links)

    assert check_export(data).outcome.totals == totals
    assert state_of(links[0].stream.partition(":")[2]).cards.totals == totals


@QUICKLY
@given(st.data())
def test_verify_catches_any_event_that_is_changed_dropped_moved_or_cut_off(data):
    file = json.loads(SAMPLE)
    events = file["events"]
    here, there = data.draw(st.lists(st.integers(0, len(events) - 1), min_size=2, max_size=2, unique=True))
    match data.draw(st.sampled_from(["change", "drop", "swap", "repeat", "truncate"])):
        case "change":
            column = data.draw(st.sampled_from(sorted(events[here])))
            value = data.draw(st.just(events[there][column]) | st.text("0a{", max_size=3) | st.integers())
            assume(value != events[here][column])
            events[here][column] = value
        case "drop":
            del events[here]
        case "swap":
            events[here], events[there] = events[there], events[here]
        case "repeat":
            events.insert(there, events[here])
        case "truncate":
            del events[here:]
            if events and data.draw(st.booleans()):
                file["head"] = {"sequence": len(events), "hash": events[-1]["hash"]}

    with pytest.raises(Unproven):
        check_export(json.dumps(file).encode())


@pytest.mark.parametrize(
    "change",
    [
        {"players": ["Bill", "Ann"]},
        {"seeds": []},
        {"key": "00" * 32},
        {"signature": "zz"},
        {"stream": "game:x"},
    ],
)
def test_the_rest_of_the_file_is_covered_too(change):
    with pytest.raises(Unproven):
        check_export(json.dumps(json.loads(SAMPLE) | change).encode())


@pytest.mark.parametrize(
    ("kind", "change", "problem"),
    [
        ("game.dealt", lambda was: {"pack": was["pack"][::-1]}, "did not come from the seed"),
        ("game.ready", lambda was: {"entropy": "chosen", "filled_in": False}, "did not come from the seed"),
        ("game.moved", lambda was: {"move": {"kind": "play", "card": "AS"}}, "cannot have happened"),
        ("game.closed", lambda was: {"outcome": was["outcome"] | {"totals": [1, 2]}}, "recorded result"),
        ("game.seed_revealed", lambda was: {"seed": "another"}, "committed to"),
    ],
)
def test_signing_again_does_not_hide_a_stacked_pack_an_illegal_move_or_a_wrong_score(kind, change, problem):
    with pytest.raises(Unproven, match=problem):
        check_export(rewritten(with_payload(links_of(SAMPLE), kind, change)))


@QUICKLY
@given(st.data())
def test_a_signed_file_of_nonsense_is_refused_or_accepted_but_never_a_crash(data):
    links = links_of(SAMPLE)
    kind = data.draw(st.sampled_from(sorted({link.type for link in links} - {"game.seed_revealed"})))
    place = next(place for place, link in enumerate(links) if link.type == kind)
    values = list(re.finditer(r'(?<=[:\[,])(-?\d+|null|true|false|"[^"]*"(?!:))', links[place].payload))
    assume(values)
    old, text = data.draw(st.sampled_from(values)), links[place].payload
    new = data.draw(st.sampled_from(["-1", "2", "9" * 18, "null", '""', '"AS"', '"play"', '"reverse"', "[]"]))
    links[place] = links[place]._replace(payload=text[: old.start()] + new + text[old.end() :])

    try:
        findings = check_export(rewritten(links))
    except Unproven:
        return
    assert findings.outcome == check_export(SAMPLE).outcome


def test_a_chain_rewritten_whole_and_signed_again_fails_against_the_earlier_receipt():
    links = links_of(SAMPLE)
    closing = next(link for link in reversed(links) if link.type == "game.closed")
    receipt = issue_receipt(KEY, closing.stream, closing.sequence, closing.hash)
    check_export(rewritten(links), [receipt])

    forged = rewritten([link for link in links if link.type != "game.dispute_noted"])
    forged_too = rewritten(with_payload(links, "game.created", lambda was: {"rated": not was["rated"]}))

    for file in (forged, forged_too):
        check_export(file)
        with pytest.raises(Unproven, match=f"event {closing.sequence}: .*receipt"):
            check_export(file, [receipt])


def test_the_method_in_the_manual_gives_the_packs_that_were_dealt():
    manual = (Path(__file__).parents[3] / "docs/disputes.md").read_text(encoding="utf-8")
    scope = {}
    exec(re.search(r"```python\n(.*?)```", manual, re.S)[1], scope)
    game = check_export((RELEASED / "classic.json").read_bytes()).game
    last_pack = [action for action in game.actions if hasattr(action, "pack")][-1].pack

    assert tuple(scope["shuffle"]("AKQJT9876", game.seed, game.entropy, game.draws - 1)) == last_pack
