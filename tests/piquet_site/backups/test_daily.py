import shutil
from datetime import timedelta

import pytest
from filelock import FileLock

from accounts.models import Player
from games.eventlog import guard, maintenance
from piquet_site.backups import automatic
from tests.support.backups import only_laptop, run, spoil_an_event
from tests.support.games import new_game, play_on
from tests.support.tournaments import new_tournament, play_rounds

pytestmark = only_laptop
PAGE = "/admin/backups/"


@pytest.fixture
def days_pass(settings, time_machine):
    settings.PIQUET_DAILY_BACKUPS = True
    time_machine.move_to("2026-03-01 19:00 +0000", tick=False)

    def back_up_each_day(count):
        for _ in range(count):
            automatic.back_up_daily()
            time_machine.shift(timedelta(days=1))

    return back_up_each_day


@pytest.fixture
def stick(tmp_path):
    (tmp_path / "stick").mkdir()
    return tmp_path / "stick"


def names_in(folder):
    return sorted(path.name for path in folder.rglob("*.zip"))


def test_the_laptop_keeps_a_backup_a_day_for_a_fortnight(olga, settings, time_machine):
    settings.PIQUET_DAILY_BACKUPS = True
    time_machine.move_to("2026-03-01 19:00 +0000", tick=False)
    for _ in range(32):
        automatic.back_up_daily()
        time_machine.shift(timedelta(hours=12))

    days = sorted(path.name[6:16] for path in automatic.folder().iterdir())
    assert days == [f"2026-03-{day:02}" for day in range(3, 17)]


def test_damaged_backups_push_out_no_sound_one_and_organise_says_so(
    days_pass, running_game, olga, browser_of
):
    days_pass(2)
    sound = names_in(automatic.folder())
    spoil_an_event(running_game)

    days_pass(15)

    kept = names_in(automatic.folder())
    assert (kept[:2], len(kept)) == (sound, 16)
    assert f"game:{running_game}" in browser_of(olga).get("/admin/").text
    run("rebuild", "--accept-damage")
    assert "found damage" not in browser_of(olga).get("/admin/").text


def test_a_weekly_clubs_stick_holds_the_latest_night_and_as_many_earlier_ones(
    days_pass, olga, browser_of, stick, time_machine
):
    browser_of(olga).post(PAGE, {"folder": str(stick)})
    for week in range(15):
        automatic.back_up_daily()
        for hour in range(2):
            time_machine.shift(timedelta(hours=1))
            Player.objects.create(name=f"Guest {week}.{hour}")
            assert automatic.back_up_on_stop() == ""
        time_machine.shift(timedelta(days=7, hours=-2))

    kept = names_in(stick)
    assert kept == names_in(automatic.folder())
    assert (len(kept), kept[:2]) == (
        28,
        ["daily-2026-03-08-190000.zip", "daily-2026-03-08-210000-update.zip"],
    )
    Player.objects.filter(name="Guest 14.1").update(name="Lost")
    run("restore", max(stick.glob("*/*.zip")), "--overwrite")
    assert Player.objects.filter(name="Guest 14.1").exists()
    shutil.rmtree(stick)
    assert "not reaching the second folder" in automatic.back_up_on_stop()


def test_the_days_backup_is_updated_when_play_goes_quiet_or_an_event_finishes(
    days_pass, running_game, ann, bill, time_machine, monkeypatch
):
    def updates_after(**wait):
        time_machine.shift(timedelta(**wait))
        automatic.back_up_daily()
        return [name[17:23] for name in names_in(automatic.folder()) if "update" in name]

    automatic.back_up_daily()
    assert updates_after(minutes=10) == []
    checked, verify = [], maintenance.verify_stream
    monkeypatch.setattr(maintenance, "verify_stream", lambda stream: checked.append(stream) or verify(stream))

    game = play_on(new_game(ann, bill), 2)
    assert updates_after(minutes=1) == []
    assert updates_after(minutes=1) == ["191200"]
    assert checked == [f"game:{game.id}"]
    assert updates_after(minutes=8) == ["191200"]

    play_rounds(new_tournament([ann, bill], "Second", rounds=1))
    assert updates_after(seconds=5) == ["192005"]


def test_a_last_backup_that_cannot_begin_is_reported(days_pass, settings, monkeypatch):
    monkeypatch.setattr(automatic, "_PATIENCE_SECONDS", 0)
    with FileLock(settings.PIQUET_HOME / "daily.lock"):
        assert "No last backup was made" in automatic.back_up_on_stop()


def test_a_damaged_update_replaces_no_sound_one(days_pass, running_game, time_machine):
    automatic.back_up_daily()
    time_machine.shift(timedelta(minutes=1))
    automatic.back_up_on_stop()
    play_on(running_game, 1)
    spoil_an_event(running_game)
    for _ in range(2):
        time_machine.shift(timedelta(minutes=1))
        automatic.back_up_on_stop()

    endings = [name[17:-4] for name in names_in(automatic.folder())]
    assert endings == ["190000", "190100-update", "190300-update-damaged"]


@pytest.mark.parametrize("mishap", ["an older backup is restored", "the database is lost"])
def test_no_update_replaces_one_that_holds_more(days_pass, running_game, time_machine, mishap):
    automatic.back_up_daily()
    time_machine.shift(timedelta(minutes=1))
    play_on(running_game, 1)
    automatic.back_up_on_stop()
    first, update = names_in(automatic.folder())

    if mishap == "an older backup is restored":
        run("restore", automatic.folder() / first, "--overwrite")
    else:
        guard.remove()
        run("flush", "--no-input")
        guard.install()
        Player.objects.create(name="The owner of a new club")
    for _ in range(2):
        time_machine.shift(timedelta(minutes=1))
        automatic.back_up_on_stop()

    assert {first, update} < set(names_in(automatic.folder()))


def test_a_backup_dated_by_a_wrong_clock_stops_no_later_one_and_does_not_stay(days_pass, olga, time_machine):
    time_machine.shift(timedelta(days=365))
    automatic.back_up_daily()
    time_machine.shift(timedelta(days=-365))

    days_pass(1)
    assert [name[6:16] for name in names_in(automatic.folder())] == ["2026-03-01", "2027-03-01"]
    days_pass(13)
    assert [name[6:13] for name in names_in(automatic.folder())] == ["2026-03"] * 14


def test_a_home_with_no_club_makes_no_daily_backup(days_pass):
    days_pass(1)

    assert names_in(automatic.folder()) == []


def test_organise_says_when_the_daily_backup_cannot_be_made(days_pass, olga, browser_of):
    automatic.folder().write_text("a file in the folder's place")
    days_pass(1)
    assert "The daily backup could not be made" in browser_of(olga).get("/admin/").text

    automatic.folder().unlink()
    days_pass(1)
    assert "could not be made" not in browser_of(olga).get("/admin/").text


def test_the_second_folder_gets_each_backup_and_catches_up_when_it_is_plugged_in_again(
    days_pass, olga, browser_of, stick, tmp_path
):
    (stick / "daily-2020-01-01-000000.zip").write_text("the owner's own file")
    page = browser_of(olga).post(PAGE, {"folder": f'"{stick}"'}, follow=True).text
    assert "last written on Sun 1 Mar 2026" in page
    days_pass(16)
    assert names_in(stick) == ["daily-2020-01-01-000000.zip", *names_in(automatic.folder())]

    stick.rename(tmp_path / "in a pocket")
    stick.mkdir()  # The empty mount point.
    days_pass(1)
    page = browser_of(olga).get(PAGE).text
    assert "cannot be found" in page
    assert "last written on Mon 16 Mar 2026" in page
    assert "not reaching" not in browser_of(olga).get("/admin/").text
    days_pass(8)
    assert "not reaching" in browser_of(olga).get("/admin/").text
    assert list(stick.iterdir()) == []

    shutil.copytree(tmp_path / "in a pocket", stick, dirs_exist_ok=True)
    automatic.back_up_daily()
    assert "not reaching" not in browser_of(olga).get("/admin/").text
    assert "Restored" in run("restore", max(stick.glob("*/*.zip")), "--overwrite")


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("stick", "whole path"),
        ("~nobody-at-all/x", "whole path"),
        ("{home}/../gone", "no such folder"),
        ("{home}", "inside Piquet"),
        ("/" + "x" * 900, "cannot write"),
        ("/a\0b", "Null characters"),
    ],
)
def test_a_folder_that_will_not_do_is_refused_and_the_old_one_stays(
    days_pass, olga, browser_of, stick, home, typed, message
):
    browser = browser_of(olga)
    browser.post(PAGE, {"folder": str(stick)})

    page = browser.post(PAGE, {"folder": typed.format(home=home)}).text

    assert message in page
    assert f"copied to <code>{stick}" in page


def test_only_an_owner_names_the_folder_or_stops_the_copying(days_pass, olga, ann, browser_of, stick):
    type(ann).objects.filter(id=ann.id).update(role="organiser")
    assert browser_of(ann).post(PAGE, {"folder": str(stick)}, headers={"Referer": ""}).status_code == 403
    assert list(stick.iterdir()) == []

    browser_of(olga).post(PAGE, {"folder": str(stick)})
    browser_of(olga).post(PAGE, {"folder": ""})
    days_pass(3)

    assert len(names_in(stick)) == 1


def test_an_earlier_releases_download_goes_once_its_club_is_running(backup, home):
    download = shutil.copy(backup, home / "download.zip")
    automatic.back_up_daily()
    assert not download.exists()

    download.write_text("somebody else's")
    automatic.back_up_daily()
    assert download.exists()
