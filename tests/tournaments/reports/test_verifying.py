"""A report that is altered or forged is caught, and one that is only saved or worded otherwise is not."""

import io
import random
import re

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.utils import translation
from msgspec.structs import replace

from accounts.club.models import current_club
from accounts.models import Player
from games.domain.signatures import public_key
from games.services.exports import club_key
from games.services.verifying import Unproven, check_report
from tests.support.reports import check, reworded
from tests.support.tournaments import (
    new_tournament,
)
from tournaments.reports import sealing, strangers
from tournaments.reports.collecting import collect_event
from tournaments.reports.drawing import Report
from tournaments.reports.figures import find_wording
from tournaments.reports.making import write_report

pytestmark = pytest.mark.django_db

FORGER = Ed25519PrivateKey.generate()


def test_any_altered_report_is_caught(night):
    report, chance = write_report(collect_event(night)), random.Random(18)
    for _ in range(300):
        at = chance.randrange(len(report) - 2)
        change = chance.choice([report[at + 1 :], "7" + report[at:], "x" + report[at + 1 :], ""])
        if (altered := report[:at] + change) != report:
            with pytest.raises(Unproven):
                check_report(altered.encode())
    for added in ("<p>P5 won.</p>", report):
        with pytest.raises(Unproven):
            check(report + added)


def test_signing_a_false_table_does_not_make_it_true(night):
    evidence = collect_event(night)
    page, chance = Report(evidence).draw(), random.Random(18)
    body = page.index("data-rebuilt"), page.index("<footer")
    cells = list(re.compile(r">(P\d|[+−]?\d+)<").finditer(page, *body))
    assert len(cells) > 100
    for cell in chance.sample(cells, 25):
        other = ("P2" if cell[1] == "P1" else "P1") if cell[1].startswith("P") else f"{cell[1]}1"
        forged = page[: cell.start(1)] + other + page[cell.end(1) :]
        with pytest.raises(Unproven, match=re.escape(f"shows “{other}” where its events give “{cell[1]}”")):
            check(sealing.seal(forged, evidence, FORGER))


@pytest.mark.parametrize("forged", [r">-\1<", r"><![x]>\1<"])
def test_a_signed_page_with_a_false_sign_or_broken_markup_is_refused(night, forged):
    evidence = collect_event(night)
    page = re.sub(r">(\d+)<", forged, Report(evidence).draw())

    with pytest.raises(Unproven):
        check(sealing.seal(page, evidence, FORGER))


def test_a_strangers_report_is_checked_within_limits(night, monkeypatch):
    evidence, own_key = collect_event(night), public_key(club_key())
    page = Report(evidence).draw()
    sound, false = (
        sealing.seal(each, evidence, FORGER).encode() for each in (page, page.replace(">P1<", ">P2<"))
    )

    monkeypatch.setattr(strangers, "MAX_SECONDS", 600)  # The machine may be busy.
    assert check_report(sound, own_key=own_key) == check(sound)
    with pytest.raises(Unproven, match="shows “P2” where its events give “P1”"):
        check_report(false, own_key=own_key)
    monkeypatch.setattr(strangers, "MAX_MEMORY", 1 << 20)
    with pytest.raises(Unproven, match="too much work"):
        check_report(sound, own_key=own_key)
    assert check_report(write_report(evidence).encode(), own_key=own_key).title == "Winter Cup"


def test_a_result_must_be_that_of_its_game(night):
    evidence = collect_event(night)
    for forged_stream in ("tournament:", "game:"):
        streams = {
            stream: [replace(each, payload=each.payload.replace("[117,48]", "[118,48]")) for each in events]
            if stream.startswith(forged_stream)
            else events
            for stream, events in evidence.streams.items()
        }
        with pytest.raises(Unproven, match="not the result that the tournament took in"):
            check(sealing.seal(Report(evidence).draw(), replace(evidence, streams=streams), FORGER))


def test_a_report_as_mail_and_editors_save_it_still_verifies(night):
    report = write_report(collect_event(night))
    windows = report.replace("\n", "\r\n")

    for saved in (
        windows.encode(),
        windows.encode("utf-8-sig"),
        windows.encode("utf-16"),
        report.strip().encode(),
    ):
        assert check(saved).title == "Winter Cup"


def test_other_wording_is_allowed_but_mentioned(night):
    evidence = collect_event(night)
    page = Report(evidence).draw().replace("Standings", "The table")

    assert (
        "only its names and figures were compared"
        in check(sealing.seal(page, evidence, club_key())).lines[-1]
    )


def test_a_french_report_verifies_whatever_french_the_checker_has(night, tmp_path):
    club = current_club()
    club.language = "fr"
    club.save()
    call_command("report", "winter-cup", tmp_path / "coupe.html", stdout=io.StringIO())
    report = (tmp_path / "coupe.html").read_text("utf-8")
    assert 'lang="fr"' in report
    assert "Classement" in report
    assert "not this release" not in check(report).lines[-1]

    with reworded("{} (2e version)"), translation.override("en-gb"):
        assert "only its names and figures were compared" in check(report).lines[-1]
    sealed = sealing.open_report(report.encode())
    unknown = replace(sealed.unpack(), language="tlh")
    assert check(sealing.seal(sealed.page, unknown, club_key())).title == "Winter Cup"


@pytest.mark.parametrize("name", ["Victoire", "B", "D"])
def test_a_french_report_verifies_although_a_name_is_a_word_or_a_mark_in_one_language(night, name):
    Player.objects.filter(name="P2").update(name=name)
    report = write_report(replace(collect_event(night), language="fr"))
    assert check(report).title == "Winter Cup"


@pytest.mark.parametrize(
    ("true", "false"), [(">P1<", ">P2<"), (">P1<", ">Nobody<"), ("117", "171"), ("117", "many")]
)
def test_wording_excuses_no_false_name_or_figure(night, true, false):
    evidence = replace(collect_event(night), language="fr")
    report = Report(evidence)
    page = report.draw().replace(true, false)
    excuses = find_wording(page, report.draw("en-gb"), report.names)

    with pytest.raises(Unproven, match="where its events give"):
        check(sealing.seal(page, replace(evidence, wording=excuses), FORGER))


def test_check_a_game_takes_a_report(night, ann, browser_of):
    report = browser_of(ann).get("/tournaments/winter-cup/report/").content

    def upload(data):
        return browser_of(None).post("/verify/", {"file": SimpleUploadedFile("cup.html", data)}).text

    assert "Winter Cup checks out" in upload(report)
    assert "signed with this club" in upload(report)
    assert "changed since it was signed" in upload(report.replace(b">P1<", b">P9<"))
    assert "not a report" in upload(b"<html><p>Hello</p></html>")
    large = replace(collect_event(night), club="x" * 2_000_000)
    assert "too much to check here" in upload(sealing.seal(Report(large).draw(), large, FORGER).encode())


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["nothing", "a.html"], "There is no event or league"),
        (["winter-cup", "piquet.sqlite3"], "ends in .html"),
        (["winter-cup", "no/such/a.html"], "Cannot write"),
        (["winter-cup", "a.html", "--season", "1"], "There is no league"),
    ],
)
def test_the_command_names_what_is_wrong(arguments, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    new_tournament(2)

    with pytest.raises(CommandError, match=cause):
        call_command("report", *arguments)
