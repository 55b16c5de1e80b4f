"""Each model lives with its subject; Django finds them here."""

from .announcements.models import Announcement
from .club.models import Club, ClubPicture
from .codes.models import PersonalCode
from .links.models import OneTimeLink
from .mail.models import Mail
from .membership.models import Claim
from .notices.models import Notice
from .players.models import Player
from .ratings.models import Rating, RatingChange
from .signin.models import User
from .talk.models import Remark, Silence
from .tokens.models import ApiToken

__all__ = [
    "Announcement",
    "ApiToken",
    "Claim",
    "Club",
    "ClubPicture",
    "Mail",
    "Notice",
    "OneTimeLink",
    "PersonalCode",
    "Player",
    "Rating",
    "RatingChange",
    "Remark",
    "Silence",
    "User",
]
