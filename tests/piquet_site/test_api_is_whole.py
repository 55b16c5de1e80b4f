"""docs/api.md says that everything has an endpoint. A new action or organiser's page fails here until it has one."""

import inspect
import re
from fnmatch import fnmatchcase

import pytest
from drf_spectacular.generators import SchemaGenerator

from piquet_site.core.actions import Action
from piquet_site.core.api.schema import AutoSchema
from tests.support.routes import all_routes
from tests.support.server import ROOT

EVENT = "organise/tournaments/ID"
#: The organiser's pages that change something, under /admin/, each with an endpoint that does the same.
ENDPOINTS = {
    "accounts/club/": "PATCH club/",
    "accounts/player/add/": "POST organise/players/",
    "accounts/player/ID/change/": "PATCH organise/players/ID/",
    "accounts/player/ID/do/ID/": "POST organise/players/ID/merge/",
    "accounts/player/ID/link/": "POST organise/players/ID/link/",
    "accounts/player/claims/ID/": "POST organise/claims/ID/",
    "accounts/player/invite/": "POST organise/invite/",
    "accounts/player/invite-everybody/": "POST organise/invite-everybody/",
    "import-players/": "POST organise/imports/players/",
    "import-results/": "POST organise/imports/results/",
    "imports/ID/undo/": "POST organise/imports/ID/undo/",
    "desk/ID/import/": "POST organise/imports/players/",
    "tournaments/tournament/add/": "POST organise/tournaments/",
    "desk/ID/settings/": f"PATCH {EVENT}/",
    "desk/ID/do/ID/": f"POST {EVENT}/publish-round/",
    "desk/ID/remove/": f"POST {EVENT}/remove/",
    "desk/ID/prizes/": f"POST {EVENT}/set-prizes/",
    "festivals/": "POST organise/festivals/",
    "festivals/ID/settings/": "PUT organise/festivals/ID/",
    "festivals/ID/separate/": "POST organise/festivals/ID/separate/",
    "tournaments/league/add/": "POST leagues/",
    "tournaments/league/ID/settings/": "PATCH leagues/ID/",
    "tournaments/league/ID/members/": "POST leagues/ID/join/",
    "tournaments/league/ID/members/ID/": "POST leagues/ID/leave/",
    "tournaments/league/ID/nights/": "POST leagues/ID/nights/",
    "tournaments/league/ID/next-season/": "POST leagues/ID/seasons/",
    "tournaments/league/ID/close/ID/": "POST leagues/ID/seasons/ID/close/",
    "tournaments/league/ID/extend/ID/": "POST leagues/ID/fixtures/ID/extend/",
}
#: The exceptions that the docs make.
THE_COMPUTER = ["backups/", "accounts/club/mail/", "address/"]
CHANGE_NOTHING = [
    *(
        "",
        "ID/",
        "login/",
        "logout/",
        "password_change/*",
        "autocomplete/",
        "jsi18n/",
        "r/*",
        "*/history/",
        "*/delete/",
    ),
    *("accounts/player/", "members.ID", "games/*", "history/ID/", "proposal/", "imports/ID/"),
    *("tournaments/tournament/", "tournaments/league/", "tournaments/*/ID/change/"),
    # The desk's dialogs post to its actions.
    *("desk/ID/", "desk/ID/print/*", "desk/ID/codes/", "desk/ID/players/*", "desk/ID/rounds/*"),
    *("desk/ID/ruling/", "desk/ID/hall/", "desk/ID/tie/", "desk/ID/end/"),
    *("desk/ID/choose/", "desk/ID/record/", "desk/ID/teams/"),
    *("festivals/ID/", "festivals/ID/codes/", "festivals/ID/prizes/"),
]
#: Pages' actions that repeat or gather another, which has the endpoint.
SERVED_BY = {"Create": "NewTournamentSerializer", "AddMembers": "Join"}


def list_routes(prefix):
    for route in all_routes():
        if route.pattern.startswith(prefix):
            yield re.sub(r"{\w+}", "ID", route.pattern.removeprefix(prefix)), route.methods


def list_actions(base=Action):
    for action in base.__subclasses__():
        if hasattr(action, "perform") and not action.__module__.startswith("tests"):
            yield action
        yield from list_actions(action)


@pytest.fixture(scope="module")
def endpoints():
    return {f"{method} {path}" for path, methods in list_routes("/api/v1/") for method in methods}


def test_every_page_of_the_organisers_has_an_endpoint(endpoints):
    pages = {path for path, _methods in list_routes("/admin/")}
    others = pages - ENDPOINTS.keys() - set(THE_COMPUTER)

    assert [page for page in others if not any(fnmatchcase(page, each) for each in CHANGE_NOTHING)] == []
    assert (set(ENDPOINTS.values()) - endpoints, ENDPOINTS.keys() - pages) == (set(), set())


def test_every_action_has_an_endpoint(monkeypatch):
    """It is an endpoint's body; or, if it takes no input, an endpoint's module runs it."""
    modules, bodies, describe = set(), set(), AutoSchema._get_request_body

    def note_body(schema, *args, **kwargs):
        if schema.method in ("POST", "PUT", "PATCH"):
            modules.add(inspect.getmodule(type(schema.view)))
            body = schema.get_request_serializer()
            for each in body.values() if isinstance(body, dict) else [body]:
                bodies.update((each if isinstance(each, type) else type(each)).__mro__)
        return describe(schema, *args, **kwargs)

    monkeypatch.setattr(AutoSchema, "_get_request_body", note_body)
    SchemaGenerator().get_schema(public=True)
    source = "".join(map(inspect.getsource, modules))
    served = {each.__name__ for each in bodies} | {
        *re.findall(r"(\w+)\(data=", source),
        *re.findall(r"actions\.(\w+)", source),
    }

    unserved = {each.__name__ for each in list_actions() if each not in bodies}
    assert " ".join(name for name in unserved if SERVED_BY.get(name, name) not in served) == ""


def test_every_endpoint_that_the_docs_name_exists(endpoints):
    text = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")
    named = re.findall(r"`((?:GET|POST|PUT|PATCH|DELETE) \w[\w/-]*)`", text)

    assert len(named) > 20
    assert [each for each in named if each.replace("SLUG", "ID") not in endpoints] == []
