"""What the actions of a league share."""

from typing import Any, ClassVar

from django.http import HttpRequest

from accounts.signin.access import signed_in
from piquet_site.core.actions import Action
from piquet_site.core.errors import Refusal


class LeagueAction(Action):
    """Its `perform` takes the user, then the ids that the address names, then the fields."""

    # The services do nothing when asked for what is already so, and so need no key.
    key: Any = None
    #: The field at fault, by the code of a service's refusal.
    field_at_fault: ClassVar[dict[str, str]] = {}

    def run_for(self, request: HttpRequest, *ids: object) -> Any:
        """`run` as the request's user, for the API."""
        user = signed_in(request)
        return self.run((user.pk, request.path), user, *ids)

    def post_for(self, request: HttpRequest, *ids: object) -> Any:
        """`run` as the request's user, for a page: bad input is raised as a `Refusal` too."""
        user = signed_in(request)
        if isinstance(answer := self.attempt((user.pk, request.path), user, *ids), Refusal):
            raise answer
        return answer

    def check_and_perform(self, *args: Any, **values: Any) -> Any:
        try:
            return self.perform(*args, **values)
        except Refusal as refusal:
            if field := self.field_at_fault.get(refusal.code):
                refusal.extra["fields"] = {field: [refusal.message]}
            raise
