"""One set of settings for the laptop and the server; environment variables tell them apart."""

from .accounts import *  # noqa: F403
from .api import *  # noqa: F403
from .deployment import *  # noqa: F403
from .languages import *  # noqa: F403
from .site import *  # noqa: F403
