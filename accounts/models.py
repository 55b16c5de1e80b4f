"""Each model lives with its subject; Django finds them here."""

from .club.models import Club
from .players.models import Player
from .signin.models import User
from .tokens.models import ApiToken

__all__ = ["ApiToken", "Club", "Player", "User"]
