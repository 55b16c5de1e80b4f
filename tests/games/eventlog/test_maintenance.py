import io
import json

import pytest
from django.core.management import CommandError, call_command
from msgspec.structs import replace

from games.eventlog import chain, guard, store
from games.models import Game, StoredEvent, Text
from tests.support.games import new_game, play_on
from tests.support.tournaments import new_tournament, play_rounds
from tournaments.models import Entry, OpenMatch, Tournament


def complaint_of(*command):
    out = io.StringIO()
    with pytest.raises(CommandError):
        call_command(*command, stdout=out)
    return out.getvalue()


def first_of(kind):
    return StoredEvent.objects.filter(type=kind).earliest("id")


def rewrite(target, change):
    """Change one event and hash the whole stream anew, as the database's owner could."""
    old, head = [link.read() for link in store.read_rows(target.stream)], None
    StoredEvent.objects.filter(stream=target.stream).delete()
    for each in old:
        happened = change(each.event) if each.sequence == target.sequence else each.event
        link = chain.hash_event(each.stream, head, happened, each.actor, each.at, each.request_key)
        StoredEvent.objects.create(**link._asdict())
        head = link.read()


@pytest.fixture
def unguarded_game(ann, bill):
    play_on(new_game(ann, bill))
    guard.remove()


@pytest.mark.parametrize("column", ["payload", "actor", "type", "request_key", "hash", "version", "at"])
def test_verify_names_an_altered_event(unguarded_game, column):
    event = first_of("game.moved")
    changed = {
        "payload": json.dumps(json.loads(event.payload)),
        "version": 2,
        "at": event.at.replace(year=2001),
    }
    StoredEvent.objects.filter(id=event.id).update(**{column: changed.get(column, "other")})

    assert complaint_of("verify") == f"{event.stream}, event {event.sequence}: it does not match its hash\n"


@pytest.mark.parametrize("kind", ["game.created", "game.moved", "game.seed_revealed"])
def test_verify_names_a_missing_event(unguarded_game, kind):
    event = first_of(kind)
    event.delete()

    assert f"{event.stream}, event {event.sequence}: it is missing" in complaint_of("verify")


@pytest.mark.parametrize(
    ("kind", "change", "problem"),
    [
        ("game.moved", lambda e: replace(e, move=replace(e.move, cards=("ZZ",))), "cannot have happened"),
        ("game.closed", lambda e: replace(e, outcome=replace(e.outcome, totals=(1, 2))), "recorded result"),
        (
            "game.dealt",
            lambda e: replace(e, pack=(e.pack[1], e.pack[0], *e.pack[2:])),
            "did not come from the seed",
        ),
    ],
)
def test_verify_sees_through_a_chain_that_was_hashed_anew(unguarded_game, kind, change, problem):
    event = first_of(kind)
    rewrite(event, change)

    complaint = complaint_of("verify")

    assert f"event {event.sequence}:" in complaint
    assert problem in complaint


def test_a_tournament_notices_that_its_game_was_rewritten(db):
    play_rounds(new_tournament(2, rounds=1))
    guard.remove()
    rewrite(first_of("game.created"), lambda created: replace(created, rated=False))

    assert "no longer holds the result that was taken in" in complaint_of("verify")


def test_text_may_be_erased_but_not_changed(db):
    new_tournament(2)
    Text.objects.update(body="Summer Cup")
    assert "the text that it refers to was changed" in complaint_of("verify")

    Text.objects.update(body="", salt="")
    call_command("verify", stdout=io.StringIO())


def test_rebuild_restores_lost_and_wrong_rows_and_check_only_reports(db):
    play_rounds(new_tournament(4, rounds=2))
    models = [Game, Tournament, Entry, OpenMatch]
    rows = [list(model.objects.order_by("pk").values()) for model in models]
    Tournament.objects.all().delete()
    Game.objects.filter(id=rows[0][0]["id"]).update(winner_seat=None)
    Game.objects.bulk_create([Game(**rows[0][0] | {"id": "stray"})])

    complaint = complaint_of("rebuild", "--check")
    assert all(
        words in complaint for words in ["is missing", "differs in winner_seat", "stray is not in the log"]
    )
    assert not Tournament.objects.exists()
    call_command("rebuild", stdout=io.StringIO())

    assert [list(model.objects.order_by("pk").values()) for model in models] == rows
