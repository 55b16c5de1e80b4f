import pytest
from django.contrib.auth.models import AnonymousUser
from rest_framework import serializers

from piquet_site.core.actions import Action, require_unchanged, seen_field
from piquet_site.core.digests import digest
from piquet_site.core.errors import Refusal

pytestmark = pytest.mark.django_db


class Add(Action):
    name = serializers.CharField()
    seen = seen_field("the list")

    def perform(self, names, name, seen):
        require_unchanged(seen, digest(names), f"It holds {len(names)}.")
        names.append(name)
        return name


class Create(Add):
    creates = True


@pytest.mark.parametrize("field", ["key", "csrfmiddlewaretoken"])
@pytest.mark.parametrize(("action", "repeated"), [(Add, "That is done already."), (Create, "Ann")])
def test_the_same_request_acts_once(field, action, repeated):
    names = []

    answers = [action(data={"name": "Ann", field: "one"}).run("desk", names) for _ in range(2)]

    assert (answers, names) == (["Ann", repeated], ["Ann"])


def test_another_key_scope_or_value_is_another_request():
    names = []

    for scope, name, key in [(1, "Ann", "a"), (1, "Ann", "b"), (2, "Ann", "a"), (1, "Bill", "a")]:
        Add(data={"name": name, "key": key}).run(scope, names)

    assert names == ["Ann", "Ann", "Ann", "Bill"]


def test_a_page_gets_a_refusal_to_draw(rf):
    request = rf.post("/")
    request.user = AnonymousUser()
    invalid, stale = Add(data={"name": ""}), Add(data={"name": "Bill", "seen": digest([])})

    refusals = invalid.attempt(request, []), stale.attempt(request, ["Ann"])

    assert all(isinstance(each, Refusal) for each in refusals)
    assert ([each.code for each in refusals], list(invalid.errors)) == (["invalid", "changed"], ["name"])
    assert refusals[1].message == "Nothing was done, because this has changed. It holds 1."


def test_a_digest_does_not_depend_on_the_order_of_a_set_or_a_dictionary():
    assert digest({"a": 1, "b": {2, 10}}) == digest({"b": {10, 2}, "a": 1}) != digest({"a": 1, "b": {2}})
