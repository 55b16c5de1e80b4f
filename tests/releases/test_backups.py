"""What a release stored opens, whole, in every later one."""

import io
import json
import zipfile
from pathlib import Path

import pytest
from django.core.management import call_command

from accounts.models import Rating
from games.eventlog.events import EVENT_TYPES
from games.models import Game, StoredEvent
from games.services.verifying import check_report
from tests.releases.figures import read_figures
from tests.support.background import assert_log_is_sound

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/club.zip"))


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
def test_a_released_club_restores_and_rebuilds_to_the_same_figures(
    release, transactional_db, settings, tmp_path
):
    settings.PIQUET_HOME = tmp_path
    figures = json.loads((release / "figures.json").read_text())

    call_command("restore", release / "club.zip", stdout=io.StringIO())
    assert read_figures() == figures

    Rating.objects.all().delete()
    Game.objects.update(first_total=-1)
    call_command("rebuild", stdout=io.StringIO())
    assert read_figures() == figures
    assert_log_is_sound()

    if release == RELEASES[-1]:
        stored = set(StoredEvent.objects.values_list("type", "version"))
        assert stored == {(name, kind.version()) for name, kind in EVENT_TYPES.items()}, (
            "Record a new release."
        )


@pytest.mark.parametrize(
    "path", sorted(Path(__file__).parent.glob("*/reports.zip")), ids=lambda path: path.parent.name
)
def test_a_released_report_still_verifies(path):
    with zipfile.ZipFile(path) as reports:
        titles = {check_report(reports.read(name)).title for name in reports.namelist()}

    assert {"Club night", "Duplicate", "Ladder", "Team Cup", "Sample League, season 1"} <= titles
