"""An event's prizes, and the tags that they depend on."""

from games.eventlog.events import Event, TextRef, Value, event


class Category(Value, frozen=True):
    """Those with a tag, or with a rating at entry in a range, or both. With neither it is everybody."""

    tag: TextRef | None = None
    rating_from: int | None = None
    rating_under: int | None = None


class Prize(Value, frozen=True):
    name: TextRef
    place: int
    category: Category = Category()


@event("tournament.prizes_set")
class PrizesSet(Event, frozen=True):
    """The whole list, in the order in which it is awarded."""

    prizes: tuple[Prize, ...]


@event("tournament.tag_noted")
class TagNoted(Event, frozen=True):
    """Whether these entrants have a prize's tag. Later changes to their records no longer count here."""

    tag: TextRef
    held: dict[str, bool]
