"""A program written against a released API must keep working."""

import copy
import json
from pathlib import Path

import pytest
from django.test import RequestFactory

from piquet_site.views import api_schema

RELEASED = sorted(Path(__file__).parent.glob("*/openapi.json"))
_AT_MOST, _AT_LEAST = ("maximum", "maxLength", "maxItems"), ("minimum", "minLength", "minItems")


class Comparison:
    """Yields each way in which the new schema takes less than the old, or promises less."""

    def __init__(self, old, new):
        self.old, self.new, self.compared = old, new, set()

    def __iter__(self):
        for path, operations in self.old["paths"].items():
            for method, old in operations.items():
                if new := self.new["paths"].get(path, {}).get(method):
                    yield from self._operation(old, new, f"{method} {path}")
                else:
                    yield f"{method} {path} is gone"

    def _operation(self, old, new, where):
        yield from self._shape(_as_object(old), _as_object(new), where, sent=True)
        for status, answer in old["responses"].items():
            if status not in new["responses"]:
                yield f"{where} no longer answers {status}"
            else:
                yield from self._shape(_body(answer), _body(new["responses"][status]), where, sent=False)

    def _shape(self, old, new, where, *, sent):
        if "$ref" in old:  # Shapes can contain themselves.
            if (key := (old["$ref"], new.get("$ref"), sent)) in self.compared:
                return
            self.compared.add(key)
        olds, news = _choices(old, self.old), _choices(new, self.new)
        # What is sent may gain forms, and what is answered may gain kinds; neither may lose one.
        if _kinds(olds) - _kinds(news) if sent else _kinds(olds) != _kinds(news):
            yield f"{where} changed type"
        for one in olds:
            if other := next((each for each in news if _tag(each) == _tag(one)), None):
                yield from self._members(one, other, where, sent=sent)
            elif one.get("type") == "object" and _kinds(olds) <= _kinds(news):
                yield f"{where} lost a form"

    def _members(self, old, new, where, *, sent):
        required = [set(each.get("required", ())) for each in (old, new)]
        for name in required[1] - required[0] if sent else required[0] - required[1]:
            yield f"{where}: {name} is {'now required' if sent else 'no longer promised'}"
        if "enum" in new and not set(old.get("enum", [object()] if sent else [])) <= set(new["enum"]):
            yield f"{where} lost a value"
        if sent and _is_tighter(old, new):
            yield f"{where} has a tighter limit"
        for name, member in old.get("properties", {}).items():
            if name in new.get("properties", {}):
                yield from self._shape(member, new["properties"][name], f"{where}: {name}", sent=sent)
            else:
                yield f"{where}: {name} is gone"
        for one, other in zip(_items(old), _items(new), strict=False):
            yield from self._shape(one, other, f"{where}[]", sent=sent)


def _as_object(operation):
    """All that a request sends, as one shape."""
    parts = [*operation.get("parameters", ())]
    if body := operation.get("requestBody"):
        parts.append({"name": "body", "schema": _body(body), "required": body.get("required")})
    return {
        "type": "object",
        "properties": {part["name"]: part["schema"] for part in parts},
        "required": [part["name"] for part in parts if part.get("required")],
    }


def _body(message):
    return next(iter(message.get("content", {}).values()), {}).get("schema", {})


def _choices(shape, schema):
    if "$ref" in shape:
        return _choices(schema["components"]["schemas"][shape["$ref"].rpartition("/")[2]], schema)
    if forms := shape.get("anyOf") or shape.get("oneOf") or shape.get("allOf"):
        return [choice for form in forms for choice in _choices(form, schema)]
    kinds = shape.get("type")
    return [shape | {"type": kind} for kind in kinds] if isinstance(kinds, list) else [shape]


def _kinds(choices):
    return {each.get("type") for each in choices}


def _tag(shape):
    """Tells apart the forms of a union."""
    members = shape.get("properties", {})
    kinds = members.get("kind", {}).get("enum", ())
    always_null = [name for name, member in members.items() if member.get("type") == "null"]
    return shape.get("type"), kinds[0] if len(kinds) == 1 else None, always_null


def _items(shape):
    found = [*shape.get("prefixItems", ()), shape.get("items"), shape.get("additionalProperties")]
    return [each for each in found if isinstance(each, dict)]


def _is_tighter(old, new):
    return any(new[limit] < old.get(limit, float("inf")) for limit in _AT_MOST if limit in new) or any(
        new[limit] > old.get(limit, float("-inf")) for limit in _AT_LEAST if limit in new
    )


@pytest.fixture(scope="module")
def current():
    return json.loads(api_schema(RequestFactory().get("/")).content)


@pytest.mark.parametrize("released", RELEASED, ids=lambda path: path.parent.name)
def test_the_api_offers_all_that_a_release_promised(released, current):
    assert list(Comparison(json.loads(released.read_text(encoding="utf-8")), current)) == []


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        (lambda paths, shapes: paths.pop("/api/v1/me/"), "get /api/v1/me/ is gone"),
        (lambda paths, shapes: shapes["TableView"]["properties"].pop("seat"), "seat is gone"),
        (lambda paths, shapes: shapes["TableView"]["required"].remove("id"), "id is no longer promised"),
        (
            lambda paths, shapes: shapes["Outcome"]["properties"].update(value={"type": "string"}),
            "changed type",
        ),
        (lambda paths, shapes: shapes["MoveRequest"]["required"].append("key"), "key is now required"),
        (lambda paths, shapes: shapes["MoveRequest"]["properties"]["kind"]["enum"].pop(), "lost a value"),
        (lambda paths, shapes: shapes["MoveRequest"]["properties"]["count"].update(maximum=2), "tighter"),
    ],
)
def test_a_break_is_noticed_and_its_undoing_is_no_break(change, complaint, current):
    changed = copy.deepcopy(current)
    change(changed["paths"], changed["components"]["schemas"])

    assert any(complaint in each for each in Comparison(current, changed))
    assert complaint == "changed type" or list(Comparison(changed, current)) == []
