from datetime import timedelta

import pytest
import time_machine
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from accounts.mail.services import deliver
from accounts.models import Club, Mail, Notice, Player
from accounts.notices.services import notify
from accounts.players.services import computer_players
from tests.support.background import at_once, run_sweeps
from tests.support.notices import Said


def pair(*users, key="round-1", text="Round 1: table 3."):
    notify({getattr(each, "player", each).id: Said(text) for each in users}, key=key, url="/players/")


def sweep_after(**wait):
    with time_machine.travel(timezone.now() + timedelta(**wait)):
        run_sweeps()


def test_each_person_is_told_once_in_their_own_words(smtp, ann, bill):
    (bot,) = computer_players("club")
    for _ in range(2):
        to = {ann.player_id: Said("Play Bill."), bill.player_id: Said("Play Ann."), bot.id: Said("Play.")}
        notify(to, key="round-1", url="/players/")
        run_sweeps()
    assert Notice.objects.count() == 2
    assert sorted((mail["To"], mail["Subject"]) for mail in smtp.received) == [
        ("ann@example.org", "Play Bill."),
        ("bill@example.org", "Play Ann."),
    ]
    assert "http://testserver/players/" in smtp.received[0].get_content()


def test_with_no_mail_server_the_notice_is_on_the_site_alone(ann, browser_of):
    pair(ann)
    assert not Mail.objects.exists()
    client = browser_of(ann)
    assert ">New<" in client.get(reverse("notices")).text
    again = client.get(reverse("notices")).text
    assert "Round 1: table 3." in again
    assert ">New<" not in again


def test_the_queries_do_not_grow_with_the_players(smtp, db):
    players = Player.objects.bulk_create(Player(name=f"P{n}", email=f"p{n}@example.org") for n in range(100))
    counts = []
    for some in (players[:2], players[2:]):
        with CaptureQueriesContext(connection) as queries:
            pair(*some)
        counts.append(len(queries))
    assert counts[0] == counts[1]
    assert Mail.objects.count() == 100


def test_a_transaction_that_rolls_back_sends_nothing(smtp, ann):
    with transaction.atomic():
        pair(ann)
        transaction.set_rollback(True)
    run_sweeps()
    assert smtp.received == []


@pytest.mark.django_db(transaction=True)
def test_notices_and_tasks_that_come_at_once_send_one_mail(smtp, ann):
    assert at_once(*[lambda: pair(ann)] * 4) == [None] * 4
    mail = Mail.objects.get()
    assert at_once(*[lambda: deliver(mail.id)] * 4) == [None] * 4
    assert len(smtp.received) == 1


def test_mail_waits_for_a_server_that_is_down(smtp, ann):
    smtp.stop()
    pair(ann)
    for minutes in (0, 1, 3, 30):
        sweep_after(minutes=minutes)
    assert Mail.objects.get().attempts == 3
    smtp.start()
    sweep_after(hours=1)
    sweep_after(hours=9)
    assert [mail["To"] for mail in smtp.received] == ["ann@example.org"]


def test_peoples_words_stay_out_of_the_headers(smtp, ann):
    Club.objects.create(name='Café "Pique", <Leeds>')
    pair(ann, text="Play Zoë\r\nBcc: bill@example.org")
    run_sweeps()
    (mail,) = smtp.received
    assert (mail["Subject"], mail["Bcc"]) == ("Play Zoë Bcc: bill@example.org", None)
    assert [each.display_name for each in mail["From"].addresses] == ['Café "Pique", <Leeds>']


def test_whoever_gets_a_mail_can_stop_them_without_a_login(smtp, ann):
    pair(ann)
    run_sweeps()
    link = smtp.received[0]["List-Unsubscribe"].strip(" <>")
    client = Client(enforce_csrf_checks=True)
    assert client.post(link[:-3] + "/").status_code == 404
    assert client.post(link).status_code == 200
    pair(ann, key="round-2")
    run_sweeps()
    assert (len(smtp.received), Notice.objects.count()) == (1, 2)
