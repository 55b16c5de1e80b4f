"""The docs say nothing that a test can show to be untrue."""

import os
import re
import subprocess
import sys
from functools import cache

import pytest
from django.core.management import BaseCommand, get_commands, load_command_class

from accounts.tokens.services import issue_token
from games.eventlog.events import EVENT_TYPES
from games.models import Game
from tests.support.cluster import COMPOSE
from tests.support.server import ROOT
from tests.translations.catalogues import SUFFIXES, read_catalogue

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]

COMMANDS = {
    name: app
    for name, app in get_commands().items()
    if app in ("piquet_site", "accounts", "games", "tournaments")
}
#: Pages whose bold type is not for buttons, and the buttons of other programs.
NO_BUTTONS = {"README.md", "architecture.md", "figures.md"}
NOT_OURS = {"Add to Home Screen", "Share"}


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
    assert set(re.findall(r"^\| `(\w+)[ `]", read("commands.md"), re.MULTILINE)) == COMMANDS.keys()


def test_every_flag_is_listed():
    def list_flags(command, name):
        return set(re.findall(r"--[\w-]+", command.create_parser("piquet", name).format_usage()))

    ours = set().union(*(list_flags(load_command_class(app, name), name) for name, app in COMMANDS.items()))
    listed = set(re.findall(r"--\w[\w-]*", read("commands.md")))

    assert listed - {"--help"} == ours - list_flags(BaseCommand(), "")


@cache
def list_labels(french):
    """The product's strings, with a 1 for each placeholder, as in "Pair round 1"."""
    messages = [message for domain in SUFFIXES for message in read_catalogue("fr", domain)]
    texts = (message.string if french else message.id for message in messages if not message.pluralizable)
    return {re.sub(r"%\(\w+\)[sd]", "1", text) for text in texts}


@pytest.mark.parametrize(
    "page", [page for page in PAGES if page.name not in NO_BUTTONS], ids=lambda page: page.name
)
def test_the_buttons_that_a_page_names_exist(page):
    bold = re.findall(r"\*\*(.+?)\*\*", re.sub(r"`\*.*?`", "", page.read_text("utf-8")), re.DOTALL)
    named = {
        label for text in bold if not text.endswith(".") for label in " ".join(text.split()).split(" › ")
    }

    assert named - NOT_OURS - list_labels(french=page.name == "demarrage.md") == set()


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
