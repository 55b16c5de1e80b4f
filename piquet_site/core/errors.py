"""The errors by which a service refuses a request. Pages, the API and commands each know how to show it."""

from typing import Any

from django.utils.functional import Promise
from django.utils.translation import gettext

from .translatable import Phrases, Translatable


class Refusal(Exception):
    """A request that cannot be granted. `code` is stable, for programs; `message` is for a person."""

    status = 400

    def __init__(self, code: str, message: str | Promise, **extra: Any) -> None:
        super().__init__(str(message))
        self.code = code
        self.message = str(message)
        self.extra = extra


class Forbidden(Refusal):
    """This person may not do it."""

    status = 403


class NotFound(Refusal):
    status = 404


class Conflict(Refusal):
    """The request conflicts with the present state."""

    status = 409


def translate(message: Translatable) -> str:
    return gettext(message.template) % {
        name: ", ".join(map(translate, value)) if isinstance(value, Phrases) else value
        for name, value in message.params.items()
    }
