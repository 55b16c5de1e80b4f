"""One class for each thing that a user can do. A page's form and the API both post to it."""

from collections.abc import Callable
from typing import Any, ClassVar

from django.http import HttpRequest
from django.utils.functional import Promise
from django.utils.translation import gettext as _
from rest_framework import serializers

from .api.errors import describe_invalid
from .api.parsing import refuse_misspelt_fields
from .errors import Conflict, Forbidden, NotFound, Refusal
from .once import once


class Action(serializers.Serializer[Any]):
    # Declares its input as fields, and has a `perform` that takes them and calls one service. A docstring here
    # would become the description of every action in the OpenAPI schema.

    key = serializers.RegexField(
        r"^[\w-]{1,64}\Z",
        default="",
        help_text="Any new text of letters and digits. The same request sent again with it, within a day, acts once.",
    )

    #: Takes the arguments of `run` that follow `scope`, then the fields by name. May return a sentence to show.
    perform: Callable[..., Any]
    #: `perform` returns the id of what it made, which a repeated request gets too.
    creates: ClassVar[bool] = False

    def run(self, scope: object, /, *args: Any) -> Any:
        """Validate and perform, once for each key. `scope` says who acts on what, such as a user's id and a path.

        A page's form needs no key, since its CSRF token is masked afresh each time that the page is drawn.
        An action that is safe to repeat sets `key = None`.
        """
        self.is_valid(raise_exception=True)
        refuse_misspelt_fields(self, self.initial_data)
        values = dict(self.validated_data)
        key = "key" in values and (values.pop("key") or self.initial_data.get("csrfmiddlewaretoken"))
        if not key:
            return self.check_and_perform(*args, **values)
        answer: Any = _("That is done already.")

        def work() -> str:
            nonlocal answer
            answer = self.check_and_perform(*args, **values)
            return answer if self.creates else ""

        made = once((scope, type(self).__name__, key, values), work)
        return made if self.creates else answer

    def check_and_perform(self, *args: Any, **values: Any) -> Any:
        """Override this to hold a whole family of actions to one check."""
        return self.perform(*args, **values)

    def run_for(self, request: HttpRequest, *args: Any) -> Any:
        """`run`, with the request's user and path as the scope."""
        return self.run((request.user.pk, request.path), *args)

    def post_for(self, request: HttpRequest, *args: Any) -> Any:
        """`run_for`, on a page: bad input is raised as a `Refusal`, which the page can show."""
        try:
            return self.run_for(request, *args)
        except serializers.ValidationError as error:
            labels = {
                name: each.label for name, each in self.fields.items() if isinstance(each.label, Promise)
            }
            raise Refusal("invalid", describe_invalid(error, labels)) from error

    def attempt(self, request: HttpRequest, *args: Any) -> Any:
        """`post_for`, for a page that draws its form again: returns the `Refusal` in place of raising it.

        If the input was at fault, `errors` then says what is wrong with each field, and `initial_data` what was typed.
        """
        try:
            return self.post_for(request, *args)
        except (Forbidden, NotFound):
            raise
        except Refusal as refusal:
            return refusal


def seen_field(of_what: str) -> serializers.CharField:
    """The field in which an action names what its user saw: a `digest` that came with the page or the last answer."""
    return serializers.CharField(
        max_length=64,
        default="",
        allow_blank=True,
        help_text=f"The `seen` of {of_what}. If that has changed, the request is refused as `changed`.",
    )


def require_unchanged(seen: str, now: str, description: str | Promise) -> None:
    """Refuse an action on something that has changed since its user saw it. Call this under the stream's lock."""
    if seen and seen != now:
        raise Conflict(
            "changed", " ".join([_("Nothing was done, because this has changed."), str(description)])
        )
