"""Posting a page's form to an `Action`, and keeping what is needed to draw that form again."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from django.contrib import messages
from django.http import HttpRequest
from django.utils.translation import gettext as _

from games.domain.replay import SEAT_ANGLES
from piquet_site.core.actions import Action
from piquet_site.core.errors import Refusal


@dataclass(frozen=True)
class FormState:
    """What a form holds, and what came of sending it. `{% field %}` draws its inputs."""

    values: Mapping[str, Any]
    #: What is wrong with each input, by its name.
    errors: Mapping[str, str] = field(default_factory=dict)
    refusal: Refusal | None = None
    result: Any = None

    @property
    def problem(self) -> str:
        """The sentence to show above the inputs."""
        if self.errors:
            return _("Nothing was done. Correct what you typed, and send it again.")
        return self.refusal.message if self.refusal else ""


def submit(
    request: HttpRequest, action_class: type[Action], data: Mapping[str, Any], *args: object, done: str = ""
) -> FormState:
    """Run an action, once for each drawing of its form. Show the message `done` if it works."""
    token = request.POST.get("csrfmiddlewaretoken")
    action = action_class(data={**data, "key": token} if token else data)
    result = action.attempt(request, *args)
    if isinstance(result, Refusal):
        return FormState(request.POST.dict(), dict(_flatten(action.errors)), result)
    if isinstance(result, str) and not action.creates:  # It was sent before.
        messages.info(request, result)
    elif done:
        messages.success(request, done)
    return FormState(request.POST.dict(), result=result)


def press(request: HttpRequest, action_class: type[Action], data: Mapping[str, Any], *args: object) -> None:
    """Run the action of a button. Nothing was typed, so a refusal is raised, for the page that it came from."""
    if refusal := submit(request, action_class, data, *args).refusal:
        raise refusal


def read_points(request: HttpRequest) -> list[str]:
    """Read the inputs `first` and `second`, which an action takes as one list."""
    return [request.POST.get(name, "") for name in SEAT_ANGLES]


def _flatten(errors: Mapping[Any, Any]) -> Iterator[tuple[str, str]]:
    for key, detail in errors.items():
        if isinstance(detail, Mapping):
            yield from _flatten(detail)
        else:
            yield dict(enumerate(SEAT_ANGLES)).get(key, key), str(detail[0])
