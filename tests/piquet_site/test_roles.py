"""Every route, by every method, as every role. `roles.txt` says who gets in."""

from pathlib import Path

import pytest
from django.conf import settings
from django.db import transaction
from django.urls import resolve

from accounts.models import Club
from tests.support.routes import all_routes
from tests.support.scene import set_scene

ROUTES = list(all_routes())
#: One letter a role, in the table's order.
LETTERS = {"visitor": "v", "member": "m", "player": "p", "director": "d", "organiser": "o", "owner": "w"}
LINES = (Path(__file__).parent / "roles.txt").read_text().splitlines()
#: By route: who may read it, and who may send to it.
TABLE = {words[2]: words[:2] for line in LINES if (words := line.split()) and words[0] != "#"}


@pytest.fixture
def scene(db):
    return set_scene()


def well_formed_body(scene, route):
    """Enough for most routes to get past reading it, and on to asking who sent it."""
    player, member = (scene.users[role].player_id for role in ("player", "member"))
    body = {
        **dict.fromkeys(["reason", "text", "name", "title", "record"], "Words"),
        **{"role": "player", "day": "2020-01-01", "sequence": scene.values["/practice/"]["sequence"]},
        **{"number": 1, "kind": "pique", "totals": [100, 50], "deal": 1, "points": [1, 2]},
        **{"decision": {"kind": "stand"}, "dispute": 1, "director": member, "players": [player]},
        **{"first": 100, "second": 50, "round": 2, "tournament": "winter-cup", "first_day": "2099-01-01"},
        **dict.fromkeys(["time", "until"], "2099-01-01T12:00Z"),
        **({"first": player, "second": player} if "keep-apart" in route.pattern else {}),
    }
    # These would be taken for a misspelt `times` and `season`.
    body.pop({"offer": "time", "nights": "reason"}.get(route.pattern.strip("/").rpartition("/")[2]), None)
    return body


def gets_in(client, method, path, body):
    """A 400 or a 409 is about what was asked, not about who asked. Nothing is kept."""
    is_api = path.startswith("/api/")
    with transaction.atomic():
        data = (
            None
            if method == "GET"
            else body
            if is_api
            else {k: v for k, v in body.items() if not isinstance(v, dict)}
        )
        response = getattr(client, method.lower())(path, data, headers={"Referer": ""})
        transaction.set_rollback(True)
    assert response.status_code < 500, path
    asked_to_sign_in = any(way in response.get("Location", "") for way in ("/login/", "/code/?"))
    return response.status_code not in (401, 403, 404, 405) and not asked_to_sign_in


def test_the_table_names_every_route():
    assert {route.pattern for route in ROUTES} == TABLE.keys()


@pytest.mark.parametrize("role", LETTERS)
def test_each_role_gets_in_where_the_table_says_and_nowhere_else(role, scene, browser_of, api_of):
    user, wrong = scene.users[role], []
    browser, api = browser_of(user), api_of(user)
    cookies = browser.cookies.output(header="", sep=";")
    for route in ROUTES:
        path, body = scene.path_of(route), well_formed_body(scene, route)
        for method in route.methods:
            browser.cookies.load(cookies)  # Some routes sign out.
            got_in = gets_in(api if path.startswith("/api/") else browser, method, path, body)
            if got_in != (LETTERS[role] in TABLE.get(route.pattern, ("", ""))[method != "GET"]):
                wrong.append(f"{method} {route.pattern} {'admits' if got_in else 'refuses'} the {role}")

    assert wrong == [], "\n".join(wrong)


def test_a_club_for_members_only_shows_a_visitor_nothing_of_itself(scene, browser_of, api_of):
    Club.objects.update(members_only=True)
    browser, api, open_routes = browser_of(None), api_of(None), set()
    for route in ROUTES:
        path, body = scene.path_of(route), well_formed_body(scene, route)
        if any(gets_in(api if path.startswith("/api/") else browser, m, path, body) for m in route.methods):
            open_routes.add(resolve(path).view_name)

    assert {"account_login", "rules"} <= open_routes <= settings.PIQUET_OPEN_ROUTES
