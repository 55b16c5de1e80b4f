from accounts.models import Notice
from accounts.notices.messages import Message, message
from accounts.notices.wording import word_notices


@message("test.said", kind="pairing")
class Said(Message, frozen=True):
    text: str

    def word(self, names):
        return self.text


def told(reader, **filters):
    """The texts of a user's or player's notices as they would read them, the oldest first."""
    player = getattr(reader, "player", reader)
    notices = Notice.objects.filter(player=player, **filters).order_by("created_at")
    return [notice.text for notice in word_notices(notices, player)]
