import pytest

from piquet_site.core import thinking


@pytest.fixture
def quick_thinking(monkeypatch):
    """Little effort, and in this process so that the change is seen. It alters only how good the estimates are."""
    monkeypatch.setattr("games.bots.expert.discards.ROUNDS", ((3, 3),))
    monkeypatch.setattr("games.bots.expert.tricks.MOST_HANDS", 1)
    for children in (thinking.children, thinking.spare_time):
        monkeypatch.setattr(children, "compute", lambda function, *args: function(*args))
