"""A fragment is a part of a page, fetched by its script. On its own it has no style, and its forms save nothing."""

import re
from pathlib import Path

import pytest
from django.conf import settings
from django.db import transaction
from django.urls import resolve

from tests.support.routes import all_routes
from tests.support.scene import set_scene

PAGES = [route for route in all_routes() if not route.pattern.startswith("/api/")]
#: A route's name where a template, or a view's redirect, sends the whole window to it.
LINKS = {
    "*.html": re.compile(r"""(?:\bhref|\baction|formaction)="{% url ['"]([\w:-]+)['"]"""),
    "*.py": re.compile(r'redirect\(\s*"([\w:-]+)"'),
}


@pytest.fixture
def scene(db):
    return set_scene()


def gives_fragment(browser, path, **headers):
    with transaction.atomic():
        response = browser.get(path, headers=headers)
        transaction.set_rollback(True)
    is_html = response.status_code == 200 and response.get("Content-Type", "").startswith("text/html")
    return is_html and "<html" not in response.text


@pytest.mark.parametrize("role", ["player", "owner"])
def test_no_route_answers_a_link_with_a_fragment(scene, browser_of, role):
    browser = browser_of(scene.users[role])
    assert [route.pattern for route in PAGES if gives_fragment(browser, scene.path_of(route))] == []


def test_nothing_links_to_a_route_that_is_only_a_fragment(scene, browser_of):
    """It reads the source, so that a link which only some state shows is checked too."""
    browser, fragments = browser_of(scene.users["owner"]), set()
    for path in map(scene.path_of, PAGES):
        if (
            gives_fragment(browser, path, **{"HX-Request": "true"})
            and b"<html" not in browser.get(path).content
        ):
            fragments.add(resolve(path).view_name)
    root = Path(__file__).parents[2]
    links = {
        (name, str(source.relative_to(root)))
        for app in {app.partition(".")[0] for app in settings.INSTALLED_APPS}
        for suffix, pattern in LINKS.items()
        for source in (root / app).rglob(suffix)
        for name in pattern.findall(source.read_text(encoding="utf-8"))
    }

    assert "desk-match" in fragments
    assert "desk" in dict(links)
    assert [link for link in links if link[0] in fragments] == []
