"""Nothing stalls for a jump of the clock or a silent mail server, and /healthz says so when something has."""

import os
import shutil
import socket
from datetime import timedelta

import pytest
from django.core.cache import cache
from django.utils import timezone

from accounts.mail import tasks as mail_tasks
from accounts.mail.models import Mail
from accounts.players.services import computer_players
from games.models import DealReview
from piquet_site import health
from piquet_site.core import uptime
from piquet_site.server.workers import running_workers
from tests.support.background import run_sweeps, stay_up, wait_until
from tests.support.disputes import short_game
from tests.support.games import new_game, state_of

HOUR, YEAR = timedelta(hours=1), timedelta(days=365)


def wait_for_the_computer(ann):
    game_id = new_game(computer_players("club")[0], ann, first_dealer=1)
    wait_until(lambda: state_of(game_id).number > 1, 30)


def problems(client):
    response = client.get("/healthz")
    assert response.status_code == (503 if response.json()["problems"] else 200)
    return " ".join(response.json()["problems"])


def test_beat_and_the_computer_carry_on_through_jumps_of_the_clock(site, ann, settings, time_machine):
    settings.PIQUET_BOT_PAUSE = 0.01  # So that only a sweep can make it move.
    wait_for_the_computer(ann)

    for jump in (-HOUR, YEAR, -YEAR):
        time_machine.move_to(timezone.now() + jump)
        wait_for_the_computer(ann)


def test_mail_and_reviews_put_off_by_the_old_clock_are_brought_forward(
    ann, bill, time_machine, settings, mailoutbox
):
    game_id = short_game(ann, bill)
    settings.EMAIL_URL = "smtp://127.0.0.1"
    time_machine.move_to("2027-03-01 19:00 +0000", tick=False)
    uptime.beat()
    Mail.objects.create(to="new@example.org", subject="New", body="")
    Mail.objects.create(to="tried@example.org", subject="Tried", body="", attempts=3)
    DealReview.objects.create(game_id=game_id, last_move=1, next_try_at=timezone.now())
    cache.set("locked-out", True, 300)

    time_machine.shift(-YEAR)
    for _ in range(2):
        stay_up(time_machine, 60)
        run_sweeps()
        stay_up(time_machine, 60)
    run_sweeps()

    assert [mail.subject for mail in mailoutbox] == ["New", "Tried"]
    assert not DealReview.objects.filter(next_try_at__isnull=False).exists()
    assert cache.get("locked-out") is None


def test_a_mail_server_that_never_greets_holds_up_no_move(transactional_db, ann, settings):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        settings.EMAIL_HOST, settings.EMAIL_PORT = silent.getsockname()
        settings.EMAIL_URL, settings.EMAIL_TIMEOUT = "smtp://127.0.0.1", 120
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.PIQUET_BOT_PAUSE = 0.01
        Mail.objects.bulk_create(Mail(to=f"{n}@example.org", subject="Hello", body="") for n in range(40))
        with running_workers():
            try:
                wait_until(lambda: Mail.objects.filter(attempts=1).count() >= 2)
                wait_for_the_computer(ann)
                assert Mail.objects.filter(attempts=1).count() == mail_tasks.THREADS
            finally:
                silent.close()


def test_health_notices_a_sweep_that_stopped_when_the_clock_was_set_back(db, client, time_machine):
    time_machine.move_to("2026-03-01 19:00 +0000", tick=False)
    stay_up(time_machine, 100)
    run_sweeps()
    time_machine.shift(-HOUR)

    stay_up(time_machine, 10)
    assert problems(client) == ""
    stay_up(time_machine, 50)
    assert "The sweep has stopped" in problems(client)
    run_sweeps()
    assert problems(client) == ""


def test_health_notices_a_stopped_sweep_on_a_site_that_keeps_restarting(db, client, time_machine):
    time_machine.move_to("2026-03-01 19:00 +0000", tick=False)
    run_sweeps()

    for _ in range(2):
        time_machine.shift(10)
        stay_up(time_machine, 40)

    assert "The sweep has stopped" in problems(client)


def test_health_and_the_admin_warn_of_a_disk_that_is_nearly_full(olga, browser_of, monkeypatch, settings):
    client = browser_of(olga)
    run_sweeps()
    assert problems(client) == ""

    monkeypatch.setattr(health, "LEAST_FREE_BYTES", shutil.disk_usage(settings.PIQUET_HOME).total)

    assert "nearly full" in problems(client)
    assert "nearly full" in client.get("/admin/").text


@pytest.mark.skipif(os.name == "nt", reason="Windows has no limit on the size of files.")
def test_health_notices_a_disk_that_takes_no_more(db, client):
    import resource

    run_sweeps()
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        found = health.find_problems()
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)

    assert [problem.partition(" (")[0] for problem in found] == ["Nothing can be saved on the club's disk"]
