"""The docs say nothing that a test can show to be untrue."""

import os
import re
import subprocess
import sys

import pytest
from django.core.management import get_commands

from accounts.tokens.services import issue_token
from games.eventlog.events import EVENT_TYPES
from games.models import Game
from tests.support.cluster import COMPOSE
from tests.support.server import ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def read(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def test_the_api_example_plays_a_game(site, ann):
    (program,) = re.findall(r"```python\n(.*?)```", read("api.md"), re.DOTALL)
    environment = os.environ | {"PIQUET_URL": site, "PIQUET_TOKEN": issue_token(ann, "docs"), "no_proxy": "*"}

    printed = subprocess.check_output(
        [sys.executable, "-c", program], env=environment, text=True, timeout=120
    )

    assert tuple(map(int, printed.split())) == Game.objects.get().outcome.totals


def test_every_event_type_is_listed():
    rows = re.findall(
        r"^\| `(game|tournament|league|import)\.` \|(.*)", read("architecture.md"), re.MULTILINE
    )

    assert {
        f"{kind}.{name}" for kind, row in rows for name in re.findall(r"`(\w+)`", row)
    } == EVENT_TYPES.keys()


def test_every_command_is_listed():
    ours = {
        name
        for name, app in get_commands().items()
        if app in ("piquet_site", "accounts", "games", "tournaments")
    }

    assert set(re.findall(r"^\| `(\w+)[ `]", read("commands.md"), re.MULTILINE)) == ours


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\(([^):#]*)(?:#([^)]+))?\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings], (
                anchor
            )


def test_the_readme_links_every_page():
    assert [page.name for page in PAGES[2:] if f"(docs/{page.name})" not in PAGES[0].read_text("utf-8")] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_source_files_that_a_page_names_exist(page):
    pattern = r"`((?:accounts|games|piquet_site|tests|tournaments)/[\w/.]*)`"

    assert [path for path in re.findall(pattern, page.read_text("utf-8")) if not (ROOT / path).exists()] == []


def test_the_tour_of_a_move_names_functions_that_its_five_files_have():
    tour = read("architecture.md").partition("## A move")[2].partition("\n## ")[0]
    steps = re.findall(r"^\d\. \*\*`(.*?)`\*\*(.*?)(?=^\d\. |\Z)", tour, re.MULTILINE | re.DOTALL)

    assert len(steps) == 5
    for path, text in steps:
        source = (ROOT / path).read_text(encoding="utf-8")
        assert [name for name in re.findall(r"`(\w+)`", text) if f"{name}(" not in source] in (
            [],
            ["verify"],
        ), path


def test_compose_passes_on_every_variable_that_a_server_takes():
    rows = re.findall(r"^\| (`[A-Z_]+`.*?) \|", read("deploying.md"), re.MULTILINE)
    documented = {name for row in rows for name in re.findall(r"`([A-Z_]+)`", row)}

    assert "EMAIL_FROM" in documented
    assert documented - COMPOSE["worker"]["environment"].keys() == {"PIQUET_HOME"}  # The image sets that.
