import hashlib
from datetime import UTC, datetime

import msgspec
import pytest
from django.db import transaction

from games.domain.play import GAME
from games.eventlog import chain, events, store
from games.models import Game, StoredEvent
from tests.support.games import new_game, play_on, state_of


def test_the_hash_is_of_the_documented_array():
    link = chain.EventRow(
        "game:a", 1, "game.resigned", 1, '{"seat":0}', "b", datetime(2026, 1, 2, tzinfo=UTC), "k", ""
    )
    columns = r'"game:a",1,"game.resigned",1,"{\"seat\":0}","b","2026-01-02T00:00:00.000000+00:00","k"'
    text = f'[1,{columns},"{"0" * 64}"]'

    assert chain.hash_row(link, chain.GENESIS) == hashlib.sha256(text.encode()).hexdigest()


def test_no_event_can_hold_a_float_or_an_untyped_value():
    schema = msgspec.json.encode(msgspec.json.schema_components(list(events.EVENT_TYPES.values()))).decode()

    assert '"type":"integer"' in schema
    assert '"type":"number"' not in schema
    assert '"additionalProperties":{}' not in schema


def test_an_old_event_is_upgraded_as_it_is_read(monkeypatch):
    monkeypatch.setattr(events, "_types", {})
    monkeypatch.setattr(events, "_decoders", {})

    @events.event("test.waited")
    class Waited(events.Event, frozen=True):
        upgrades = (lambda old: {"ms": old["seconds"] * 1000},)
        ms: int

    assert events.decode("test.waited", 1, '{"seconds":2}') == events.decode("test.waited", 2, '{"ms":2000}')
    with pytest.raises(events.UnreadableEvent, match="does not know version 3"):
        events.decode("test.waited", 3, "{}")


def test_a_write_that_fails_leaves_nothing(ann, bill):
    game_id = new_game(ann, bill)
    count = StoredEvent.objects.count()

    with pytest.raises(ZeroDivisionError), store.write(GAME, game_id) as writer:  # noqa: PT012
        writer.append(events.EVENT_TYPES["game.resigned"](0))
        _ = 1 / 0

    assert (StoredEvent.objects.count(), state_of(game_id).verdict) == (count, None)


def test_a_state_read_inside_a_rolled_back_transaction_is_forgotten(ann, bill):
    game_id = new_game(ann, bill)
    with transaction.atomic():
        play_on(game_id, 3)
        assert state_of(game_id).number == 4
        transaction.set_rollback(True)

    assert state_of(game_id).number == 1


def test_a_projection_cannot_be_saved(ann, bill):
    new_game(ann, bill)

    with pytest.raises(TypeError, match="append an event"):
        Game.objects.get().save()
