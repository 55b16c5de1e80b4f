from datetime import timedelta

import pytest
import time_machine
from django.urls import reverse
from django.utils import timezone

from accounts.mail.models import RETRY_MINUTES
from accounts.mail.services import KEPT
from accounts.models import Mail, User
from accounts.notices.services import notify
from tests.support.background import run_sweeps
from tests.support.cluster import COMPOSE
from tests.support.notices import Said

PAGE = "admin:mail"


def tell(*users):
    notify({user.player_id: Said("Table 3.") for user in users}, key="1", url="")
    run_sweeps()


def sweep_after(**wait):
    with time_machine.travel(timezone.now() + timedelta(**wait)):
        run_sweeps()


@pytest.mark.parametrize(
    ("address", "reply"),
    [
        ("ann@example.org", "554 5.7.1 <ann@example.org>: Relay access denied"),
        ("ann@example.org", "553 Sender address rejected"),
        ("club@example.org", "553 Sender address rejected"),
    ],
)
def test_a_refused_mail_is_kept_logged_shown_and_sent_once_the_cause_is_mended(
    smtp, settings, olga, ann, browser_of, caplog, address, reply
):
    settings.DEFAULT_FROM_EMAIL, smtp.replies = "club@example.org", {address: reply}
    tell(ann)
    owner, words = browser_of(olga), reply.rpartition(": ")[2]
    assert words in caplog.text
    assert ann.email not in caplog.text
    for page in ("admin:index", PAGE):
        assert words in owner.get(reverse(page)).text
    smtp.replies = {}
    owner.post(reverse(PAGE), {"retry": ""})
    run_sweeps()
    assert [mail["To"] for mail in smtp.received] == [ann.email]
    assert words not in owner.get(reverse("admin:index")).text


def test_a_password_outside_ascii_keeps_the_mail_and_is_not_quoted(smtp, settings, ann, caplog):
    settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = "club", "pässword"
    tell(ann)
    assert "outside ASCII" in Mail.objects.get().cause
    assert "xe4" not in caplog.text


def test_no_mail_goes_without_a_cause_having_been_shown(smtp, ann, monkeypatch):
    monkeypatch.setattr("accounts.mail.services.word_letter", lambda *_: {}["wording"])
    tell(ann)
    assert "KeyError" in Mail.objects.get().cause
    monkeypatch.undo()

    Mail.objects.update(attempts=len(RETRY_MINUTES) + 1, cause="")  # As a kill leaves its last attempt.
    sweep_after(days=1)

    assert [mail["To"] for mail in smtp.received] == [ann.email]


def test_compose_passes_the_sender_to_every_process():
    for service in ("web", "worker"):
        assert "EMAIL_FROM" in COMPOSE[service]["environment"]


def test_mail_that_is_given_up_waits_for_the_owner_and_then_goes(smtp, ann, bill, cara):
    smtp.replies = {ann.email: "550 5.1.1 No such user", bill.email: "451 Later"}
    tell(ann, bill, cara)
    assert {mail.to: mail.is_given_up for mail in Mail.objects.all()} == {ann.email: True, bill.email: False}
    days = len(RETRY_MINUTES)
    for day in range(1, days + 1):
        sweep_after(days=day)
    assert [mail.is_given_up for mail in Mail.objects.failed()] == [True, True]
    smtp.replies = {}
    sweep_after(days=days + KEPT.days + 1)
    assert not Mail.objects.exists()
    assert [mail["To"] for mail in smtp.received] == [cara.email]


def test_the_owner_sends_a_test_and_sees_how_it_went(smtp, olga, browser_of):
    owner, smtp.replies = browser_of(olga), {"bad@example.org": "554 Relay access denied"}
    for to, outcome in (("bad@example.org", "The test was not sent: 554"), (olga.email, "took the test")):
        for _ in range(2):
            url = owner.post(reverse(PAGE), {"to": to}).url
        assert "Sending the test" in owner.get(url).text
        run_sweeps()
        assert outcome in owner.get(url).text
    assert [mail["To"] for mail in smtp.received] == [olga.email]
    assert browser_of(User.objects.create_user("oscar", role="organiser")).get(url).status_code == 403


@pytest.mark.parametrize(("scheme", "offer"), [("http", None), ("https", "List-Unsubscribe=One-Click")])
def test_one_click_unsubscribing_is_offered_only_over_https(smtp, settings, ann, scheme, offer):
    settings.PIQUET_URL = f"{scheme}://club.example.org"
    tell(ann)
    assert smtp.received[0]["List-Unsubscribe-Post"] == offer
