"""Each model lives with its subject; Django finds them here."""

from .club.models import Club
from .codes.models import PersonalCode
from .mail.models import Mail
from .notices.models import Notice
from .players.models import Player
from .signin.models import User
from .tokens.models import ApiToken

__all__ = ["ApiToken", "Club", "Mail", "Notice", "PersonalCode", "Player", "User"]
