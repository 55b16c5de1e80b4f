"""Sections: tournaments that are held together, as a festival. A festival is only what its sections say of it."""

from games.eventlog.events import Event, TextRef, Value, event


class Festival(Value, frozen=True):
    id: str
    slug: str
    title: TextRef

    @property
    def topic(self) -> str:
        """The audience of its announcements, which is also their live topic."""
        return f"festival:{self.id}"

    @property
    def play_topic(self) -> str:
        """Announced on every write to a section."""
        return f"sections:{self.id}"


class Section(Value, frozen=True):
    festival: Festival
    #: Its place in the festival's order, from 1.
    number: int
    #: Sections with the same one play at the same time.
    sitting: int = 1
    #: Its tables run from the plan's first to this. The highest section has no last one.
    last_table: int | None = None


@event("tournament.section_set")
class SectionSet(Event, frozen=True):
    """With no `section`, the tournament stands alone again."""

    section: Section | None
