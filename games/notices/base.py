"""What the messages about one game share."""

from accounts.notices.messages import Message, Names
from games import labels


class AboutGame(Message, frozen=True):
    players: tuple[str, str]

    def seats(self, names: Names) -> labels.Names:
        return names[self.players[0]], names[self.players[1]]

    def title(self, names: Names) -> str:
        return " – ".join(self.seats(names))
