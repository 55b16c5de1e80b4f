"""A cache of translated text: cards and their words recur on many pages."""

from collections.abc import Callable, Hashable
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

from django.utils.translation import get_language

F = TypeVar("F", bound=Callable[..., Any])

_KEPT = 2048


def remembered(function: F) -> F:
    """Keep the latest results, for each language, of a function of immutable values."""

    @lru_cache(_KEPT)
    def recall(language: str, *values: Hashable) -> Any:
        return function(*values)

    @wraps(function)
    def ask(*values: Hashable) -> Any:
        return recall(get_language(), *values)

    return cast(F, ask)
