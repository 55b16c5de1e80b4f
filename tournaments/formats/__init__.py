"""The formats of a tournament. Only this package knows what they are called.

To add one, add a module here with a `Stage` and a `Format`. Everything else reads `FORMATS`, and asks a
stage what it allows.
"""

import pkgutil
from importlib import import_module

from .knockout import Knockout
from .stage import Format, Imported, Settings, Stage
from .swiss import SWISS


def find_formats() -> dict[str, Format]:
    """Collect every `Format` in this package's modules, in the order in which they are offered."""
    modules = [import_module(f"{__name__}.{each.name}") for each in pkgutil.iter_modules(__path__)]
    found = [value for module in modules for value in vars(module).values() if isinstance(value, Format)]
    return {each.key: each for each in sorted(found, key=lambda each: each.order)}


FORMATS = find_formats()
DEFAULT_FORMAT = SWISS.key
#: Those that are played by challenge, and have no end date.
LADDER_FORMATS = [key for key, each in FORMATS.items() if each.stage.takes_challenges]


def list_stages(key: str, settings: Settings) -> tuple[Stage, ...]:
    """List a format's own stage, then the playoff if there is one."""
    stage = FORMATS[key].stage(settings)
    is_kept = stage.has_chosen_rounds or stage.ranks_imports or (stage.is_bracket and settings.given_bracket)
    if settings.imported and not is_kept:
        stage = Imported(settings, stage.cycles)
    has_playoff = settings.playoff and (stage.allows_playoff or stage.has_groups)
    return (stage, Knockout(settings)) if has_playoff else (stage,)
