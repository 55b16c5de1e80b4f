import re
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from accounts.models import Mail, Notice, Player
from accounts.notices.messages import Message, message
from accounts.notices.services import notify
from accounts.personal.erasure import erase_account, erase_player
from games.domain.terms import Terms
from games.eventlog.texts import keep_text
from games.services import challenges
from piquet_site.core.tags import moment
from tests.support.background import run_sweeps
from tests.support.games import new_game
from tests.support.leagues import Pair
from tests.support.notices import told
from tests.support.server import ROOT, run_piquet
from tests.support.tournaments import games_of, new_tournament, start_next

EVENING = datetime(2026, 7, 1, 18, 30, tzinfo=UTC)


@message("test.paired", kind="pairing")
class Paired(Message, frozen=True):
    title: str
    opponent: str
    at: datetime

    def word(self, names):
        return f"{names[self.title]}: {names[self.opponent]}, {moment(self.at)}."


def pair(user, opponent):
    notify({user.player_id: Paired(keep_text("Cup").id, opponent.id, EVENING)}, key=opponent.id, url="")


def test_page_api_download_and_queued_mail_use_todays_name_and_the_readers_zone(smtp, ann, bill, browser_of):
    pair(ann, bill.player)
    Player.objects.filter(id=bill.player_id).update(name="William")
    Player.objects.filter(id=ann.player_id).update(time_zone="America/New_York")
    expected, client = "Cup: William, Wed 1 Jul 2026, 14:30 EDT.", browser_of(ann)
    assert expected in client.get(reverse("notices")).text
    assert client.get(reverse("api:notices")).json()["results"][0]["text"] == expected
    assert client.get(reverse("download-data")).json()["notices"][0]["text"] == expected
    run_sweeps()
    assert smtp.received[0]["Subject"] == expected


def test_erasure_removes_an_earlier_name_and_leaves_a_longer_one(smtp, ann, bill):
    pair(bill, ann.player)
    pair(bill, Player.objects.create(name="Ann Lee"))
    Player.objects.filter(id=ann.player_id).update(name="Nan")
    erase_account(ann)
    run_sweeps()
    expected = [f"Cup: Former player {ann.player_id[:4]}", "Cup: Ann Lee"]
    assert [text.partition(",")[0] for text in told(bill)] == expected
    assert [mail["Subject"].partition(",")[0] for mail in smtp.received] == expected


def test_a_page_of_notices_costs_the_same_queries_however_many(ann, browser_of):
    client, counts = browser_of(ann), []
    for more in (1, 1, 20):
        for _ in range(more):
            pair(ann, Player.objects.create(name="Somebody"))
        with CaptureQueriesContext(connection) as queries:
            client.get(reverse("notices"))
        counts.append(len(queries))
    assert counts[1] == counts[2]


def test_a_worker_that_has_only_started_django_can_word_every_message(settings):
    """A message whose module only a page imports would be unknown to the worker that mails it."""
    sources = (path for app in ("accounts", "games", "tournaments") for path in (ROOT / app).rglob("*.py"))
    names = {
        name for path in sources for name in re.findall(r'@message\(\s*"([^"]+)"', path.read_text("utf-8"))
    }
    script = "from accounts.notices.messages import _types; print(*_types)"
    assert len(names) > 20
    assert names <= set(run_piquet(settings.PIQUET_HOME, "shell", "-v0", "-c", script).stdout.split())


@pytest.fixture
def release_1(transactional_db):
    first = ("accounts", "0001_initial")
    models = MigrationExecutor(connection).loader.project_state(first).apps.all_models["accounts"]
    call_command("migrate", *first, verbosity=0)
    yield SimpleNamespace(**{name: model.objects for name, model in models.items()})
    call_command("migrate", verbosity=0)


def test_notices_of_release_1_stay_readable_and_lose_only_the_erased_name(release_1, smtp, request):
    text = "Ann Lee beats Ann (Ann's deal) at Annandale."
    ann, _lee, bill = (release_1.player.create(name=name) for name in ("Ann", "Ann Lee", "Bill"))
    notice = release_1.notice.create(player=bill, kind="receipt", key="1", text=text)
    release_1.mail.create(to="bill@example.org", subject=text, body=text, notice=notice)
    call_command("migrate", verbosity=0)
    bill = Player.objects.get(id=bill.id)
    assert told(bill) == [text]

    Player.objects.filter(id=ann.id).update(name="Nan")
    erase_player(request.getfixturevalue("olga"), Player.objects.get(id=ann.id))
    former = f"Former player {ann.id[:4]}"
    assert told(bill) == [f"Ann Lee beats {former} ({former}'s deal) at Annandale."]
    assert "Ann" not in str(list(Mail.objects.values()))
    run_sweeps()
    assert [mail["Subject"] for mail in smtp.received] == told(bill)


def test_a_name_dropped_before_the_upgrade_goes_with_its_erased_owner_and_nothing_else_does(ann, bill, cara):
    cup, known = new_tournament([ann, bill], rounds=1), {bill.player_id: "Bill"}
    start_next(cup)
    ours, other = f"/games/{games_of(cup)[0]}/", f"/games/{new_game(cara, bill, paper=True)}/"
    challenge = challenges.challenge(bill.player, ann.player, Terms())
    fixture = Pair([ann, bill]).url
    cases = [
        ("pairing", f"tournament:{cup}:104", "", "Cup, round 1: you play Nan.", {}, "Your pairing"),
        ("pairing", f"tournament:{cup}:105", "", "Cup, round 2: you have the bye.", {}, None),
        (
            "pairing",
            f"tournament:{cup}:106",
            "",
            "Cup, round 3: you play Cara.",
            {cara.player_id: "Cara"},
            None,
        ),
        ("pairing", "tournament:other:4", "", "Plate, round 1: you play Dot.", {}, None),
        (
            "ruling",
            "a",
            f"{ours}disputes/",
            "There is a dispute in Nan – Bill.",
            known,
            "Disputes and rulings",
        ),
        ("receipt", "b", ours, "Nan wins.\n\nKeep this: 1f", {}, "Your receipt for a game\n\nKeep this: 1f"),
        ("receipt", "c", other, "A draw, at 100 each.\n\nKeep this: 2e", {}, None),
        ("challenge", f"challenge:{challenge.id}:answer", "/play/", "Nan declined.", {}, "A challenge"),
        ("fixture", "d", fixture, "League, round 1: arrange to play Nan.", {}, "Your league fixture"),
    ]
    for kind, key, url, text, mentions, _left in cases:
        values = {"text": text, "mentions": mentions}
        Notice.objects.create(player=bill.player, kind=kind, key=key, url=url, values=values)

    erase_account(ann)

    left = {notice.key: notice.values["text"] for notice in Notice.objects.filter(message="written")}
    assert left == {key: left or text for _kind, key, _url, text, _mentions, left in cases}
