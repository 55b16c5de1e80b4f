"""Setting an event's prizes, and telling those who take them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import Player, User
from accounts.notices.messages import Message, Names, message
from accounts.notices.services import notify
from accounts.players.details import clean_tags
from accounts.players.models import Status
from games.eventlog.events import TextRef
from games.eventlog.streams import Change
from games.eventlog.texts import keep_text, read_texts
from piquet_site.core.errors import Refusal
from piquet_site.core.names import clean_name
from tournaments.domain import awards
from tournaments.domain.prizes import Category, Prize, PrizesSet
from tournaments.domain.state import TournamentState

from .labels import with_label
from .tags import find_holders, note_tags
from .writing import direct

MOST_PRIZES, NAME_LENGTH = 50, 80


class TypedPrize(NamedTuple):
    name: str
    place: int = 1
    tag: str = ""
    rating_from: int | None = None
    rating_under: int | None = None


def set_prizes(tournament_id: str, typed: Sequence[TypedPrize], *, by: User | None) -> None:
    """Replace the list of prizes."""
    if len(typed) > MOST_PRIZES:
        raise Refusal("bad-prizes", _("An event has at most %d prizes.") % MOST_PRIZES)
    with direct(tournament_id, by) as writer:
        t = writer.state
        # A text keeps its id, by which the notes of a tag are found. Tags come last, so theirs win.
        texts = read_texts(refs := awards.list_texts(t))
        known = {texts[ref.id]: ref for ref in refs}

        def keep(text: str) -> TextRef:
            known[text] = known.get(text) or keep_text(text)
            return known[text]

        prizes = []
        for each in typed:
            name, tags = clean_name(each.name), clean_tags([each.tag])
            if not name:
                raise Refusal("bad-prizes", _("Each prize needs a name."))
            if len(tags) > 1:
                raise Refusal("bad-prizes", with_label(name, _("A prize can ask for only one tag.")))
            category = Category(keep(tags[0]) if tags else None, each.rating_from, each.rating_under)
            prizes.append(Prize(keep(name), each.place, category))
        if tuple(prizes) != t.prizes:
            writer.append(PrizesSet(tuple(prizes)))
            names = {ref: text for text, ref in known.items()}
            if problems := [with_label(names[p.name], text) for p, text in _find_problems(t, writer.state)]:
                raise Refusal("bad-prizes", " ".join(problems))


def read_tags_again(tournament_id: str, *, by: User | None) -> None:
    """Correct a finished event's tags from today's records. An erased player has none, and keeps what was noted."""
    with direct(tournament_id, by) as writer:
        t = writer.state
        erased = Player.objects.filter(id__in=t.people, status=Status.ERASED).values_list("id", flat=True)
        gone, noted = (
            set(map(t.entrant_of, erased)),
            {each for held in t.noted_tags.values() for each in held},
        )
        note_tags(writer, [each for each in t.entries if each in noted and each not in gone], again=True)


def _find_problems(before: TournamentState, t: TournamentState) -> Iterator[tuple[Prize, str]]:
    holders = find_holders(t) if t.finished_at else {}
    for index, prize in enumerate(t.prizes):
        category = prize.category
        least, under = category.rating_from, category.rating_under
        if under is not None and (least or 0) >= under:
            yield prize, _("No rating is in that range.")
        elif any((each.place, each.category) == (prize.place, category) for each in t.prizes[:index]):
            yield prize, _("An earlier prize is for the same place. Name both in that one.")
        elif prize in before.prizes:
            continue
        elif t.plan.limit and not t.finished_at and prize.place > max(t.plan.limit, len(t.entries)):
            yield prize, _("The event is limited to %d entries.") % t.plan.limit
        elif t.finished_at and len(awards.list_members(t, category, holders)) < prize.place:
            yield prize, _("Too few of those who played qualify for it.")


@message("tournament.prizes_changed", kind="pairing")
class PrizesChanged(Message, frozen=True):
    title: str
    #: The names of the prizes that the player now takes or shares.
    prizes: tuple[str, ...]
    shared: bool = False

    def word(self, names: Names) -> str:
        words = {"event": names[self.title], "prizes": " · ".join(names[each] for each in self.prizes)}
        if not self.prizes:
            return _("%(event)s: the prize list has changed, and you no longer take a prize.") % words
        if self.shared:
            return _("%(event)s: you share “%(prizes)s”.") % words
        return _("%(event)s: you take “%(prizes)s”.") % words


def tell_of_prizes(change: Change[TournamentState]) -> None:
    """Tell the takers when an event finishes, and afterwards anybody whose prize changes."""
    before, t = change.before, change.after
    if not (before and t.finished_at and (t.prizes or before.prizes)) or t.plan.imported:
        return
    was, now = _word_prizes(before), _word_prizes(t)
    changed = (each for each in was.keys() | now.keys() if was.get(each) != now.get(each))
    news = {p: now.get(each, PrizesChanged(t.title.id, ())) for each in changed for p in t.players_of(each)}
    if news:
        last = change.events[-1]
        notify(news, key=f"prizes:{t.id}:{last.sequence}", url=reverse("tournament-prizes", args=[t.slug]))


def _word_prizes(t: TournamentState) -> dict[str, PrizesChanged]:
    found: dict[str, PrizesChanged] = {}
    # A finished event has noted every tag.
    for prize, takers in zip(t.prizes, awards.award_prizes(t, {}), strict=True) if t.finished_at else ():
        for each in takers:
            earlier = found[each].prizes if each in found else ()
            found[each] = PrizesChanged(t.title.id, (*earlier, prize.name.id), len(takers) > 1)
    return found


def copy_prizes(source: TournamentState, tournament_id: str, *, by: User | None) -> None:
    """Give a new event the prizes of the one that it was copied from."""
    if source.prizes:
        with direct(tournament_id, by) as writer:
            writer.append(PrizesSet(source.prizes))
