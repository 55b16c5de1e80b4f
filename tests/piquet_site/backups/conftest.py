import pytest

from tests.support.backups import run
from tests.support.games import new_game, play_on
from tests.support.tournaments import new_tournament, play_rounds


@pytest.fixture(autouse=True)
def home(transactional_db, settings, tmp_path):
    settings.PIQUET_HOME = tmp_path / "home"
    settings.PIQUET_HOME.mkdir()
    (settings.PIQUET_HOME / "secret.key").write_text("the old key")
    return settings.PIQUET_HOME


@pytest.fixture
def running_game(ann, bill):
    play_rounds(new_tournament(4, rounds=1))
    return play_on(new_game(ann, bill), 5).id


@pytest.fixture
def backup(running_game, tmp_path):
    run("backup", tmp_path / "club.zip")
    return tmp_path / "club.zip"
