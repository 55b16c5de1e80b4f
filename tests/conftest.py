"""The cast of every test: Olga organises; Ann, Bill and Cara play."""

import gc
import threading

import pytest
from django.conf import settings
from django.core.cache import cache
from django.db.backends.base.operations import BaseDatabaseOperations
from django.test import Client, override_settings
from rest_framework.test import APIClient

from accounts.models import User
from accounts.signin.models import Role
from accounts.tokens.services import issue_token
from games.eventlog import guard
from piquet_site.server import laptop
from piquet_site.server.workers import running_workers
from tests.support.background import wait_until
from tournaments.services import lots

PASSWORD = "a test password"


def pytest_collection_finish():
    """What has been imported stays to the end, so the garbage collector need not keep looking through it."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session", autouse=True)
def _flushable_log():
    """Transactional tests end by emptying every table, which the log refuses. The flush reinstalls the guard."""
    flush = BaseDatabaseOperations.execute_sql_flush

    def unguarded_flush(self, statements):
        guard.remove(self.connection.alias)
        flush(self, statements)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(BaseDatabaseOperations, "execute_sql_flush", unguarded_flush)
        yield


@pytest.fixture(autouse=True)
def _fresh_rate_limits():
    cache.clear()


@pytest.fixture(autouse=True)
def _seeded_as_entered(request, monkeypatch):
    """So that a test can say who meets whom. One that is about the lots asks for `real_lots`."""
    if "real_lots" not in request.fixturenames:
        monkeypatch.setattr(lots, "draw_ticket", lambda t: 0)


@pytest.fixture
def real_lots():
    """Players of equal rating are seeded by lot, as they are outside the tests."""


def _member(name, role=Role.PLAYER):
    return User.objects.create_user(name, PASSWORD, name=name, email=f"{name}@example.org", role=role)


@pytest.fixture
def olga(db):
    return _member("Olga", Role.OWNER)


@pytest.fixture
def ann(db):
    return _member("Ann")


@pytest.fixture
def bill(db):
    return _member("Bill")


@pytest.fixture
def cara(db):
    return _member("Cara")


@pytest.fixture
def browser_of():
    """A test client signed in as a user; with None, a visitor."""

    def make(user):
        client = Client(headers={"Referer": "http://testserver/"})
        if user:
            client.force_login(user)
        return client

    return make


@pytest.fixture
def api_of():
    """An API client with a user's token; with None, without one."""

    def make(user):
        client = APIClient()
        if user:
            client.credentials(HTTP_AUTHORIZATION=f"Bearer {issue_token(user, 'test')}")
        return client

    return make


@pytest.fixture
def site(transactional_db, monkeypatch):
    """The address of what `serve` runs, here in threads so that it shares the test's database and settings."""
    monkeypatch.setenv("CELERY_SKIP_CHECKS", "1")  # Or Django's checks run again for every test.
    with override_settings(PIQUET_URL=""), laptop.listen("127.0.0.1", 0) as listener, running_workers():
        server = laptop.web_server()
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        wait_until(lambda: server.started)
        yield settings.PIQUET_URL
        server.should_exit = True
        thread.join()
