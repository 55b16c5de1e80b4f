"""Every route of the site, so that a test can try them all."""

import re
from dataclasses import dataclass

from django.urls import URLResolver, get_resolver

_PARAMETER = re.compile(r"\(\?P<(\w+)>[^)]*\)|<(?:\w+:)?(\w+)>")


@dataclass(frozen=True)
class Route:
    #: As in "/games/{game_id}/".
    pattern: str
    #: Those that an API view takes; a page is tried with both of a browser's.
    methods: tuple[str, ...]

    @property
    def parameters(self):
        return re.findall(r"{(\w+)}", self.pattern)


def all_routes(patterns=None, prefix="/"):
    for each in get_resolver().url_patterns if patterns is None else patterns:
        pattern = prefix + _PARAMETER.sub(
            lambda found: f"{{{found[1] or found[2]}}}", str(each.pattern)
        ).strip("^$")
        if isinstance(each, URLResolver):
            yield from all_routes(each.url_patterns, pattern)
        elif each.name or hasattr(
            each.callback, "cls"
        ):  # The rest are catch-alls, and the admin's redirects.
            yield Route(pattern, _methods_of(each.callback))


def _methods_of(view):
    if not hasattr(view, "cls"):
        return "GET", "POST"
    taken = getattr(view, "actions", None) or dir(view.cls)
    return tuple(name.upper() for name in ("get", "post", "put", "patch", "delete") if name in taken)
