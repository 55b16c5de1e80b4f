"""The prize list as it is shown. `tournaments/prizes/list.html` draws it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from accounts.players.details import label_tag
from games.eventlog.texts import read_texts
from piquet_site.core.digests import digest
from piquet_site.core.spreadsheets import Value
from tournaments.domain import awards
from tournaments.domain.prizes import Prize
from tournaments.domain.state import TournamentState
from tournaments.services.entrants import Entrant, entrants_by_id
from tournaments.services.prizes import TypedPrize
from tournaments.services.tags import find_holders

from .labels import Entrants


@dataclass(frozen=True)
class Award:
    prize: TypedPrize
    #: Several share it.
    takers: list[Entrant]

    @property
    def terms(self) -> str:
        return describe_terms(self.prize)


@dataclass(frozen=True)
class PrizeList:
    awards: list[Award]
    is_final: bool
    #: What to say while it is not final.
    note: str


def read_prizes(
    t: TournamentState,
    players: Entrants | None = None,
    texts: Mapping[str, str] | None = None,
    holders: awards.Holders | None = None,
) -> PrizeList | None:
    """Give None if the event has no prizes. With the optional arguments it makes no query."""
    if not t.prizes:
        return None
    players = entrants_by_id(t) if players is None else players
    texts = read_texts(awards.list_texts(t)) if texts is None else texts
    taken = awards.award_prizes(t, find_holders(t) if holders is None else holders)
    listed = [
        Award(as_typed(prize, texts), sorted((players[p] for p in takers), key=lambda each: each.name_key))
        for prize, takers in zip(t.prizes, taken, strict=True)
    ]
    if t.cancelled:
        note = _("The event was cancelled, so no prize is given.")
    else:
        note = _("As it stands. Play is not over.") if any(taken) else _("Still to be played for.")
    return PrizeList(listed, t.status == "finished", "" if t.status == "finished" else note)


def digest_prizes(t: TournamentState) -> str:
    """Give the `seen` of the list of prizes."""
    return digest([t.id, repr(t.prizes)])


def as_typed(prize: Prize, texts: Mapping[str, str]) -> TypedPrize:
    category = prize.category
    tag = texts[category.tag.id] if category.tag else ""
    return TypedPrize(texts[prize.name.id], prize.place, tag, category.rating_from, category.rating_under)


def describe_terms(prize: TypedPrize) -> str:
    """Say what a prize is for, such as "Place 1 · junior · Rated under 1500"."""
    among = describe_filter(prize.tag, prize.rating_from, prize.rating_under)
    if not among:
        return _("Place %d overall") % prize.place
    return " · ".join([_("Place %(rank)s") % {"rank": prize.place}, among])


def describe_filter(tag: str, least: int | None, under: int | None) -> str:
    if least is not None and under is not None:
        rated = _("Rated %(least)d to %(most)d") % {"least": least, "most": under - 1}
    elif least is not None:
        rated = _("Rated %d or more") % least
    else:
        rated = "" if under is None else _("Rated under %d") % under
    return " · ".join(filter(None, [label_tag(tag), rated]))


def prize_rows(t: TournamentState, players: Entrants) -> Iterator[list[Value]]:
    """Yield a spreadsheet's rows: one for each taker of each prize, and one for a prize that nobody takes."""
    yield [
        _("Prize"),
        pgettext("what a prize is for", "For"),
        _("Team") if t.teams else _("Name"),
        pgettext("number of takers", "Shared by"),
        _("Note"),
    ]
    if prizes := read_prizes(t, players):
        for each in prizes.awards:
            for name in [taker.name for taker in each.takers] or [""]:
                yield [each.prize.name, each.terms, name, len(each.takers) or None, prizes.note]


def describe_prize_changes(
    before: TournamentState, after: TournamentState, players: Entrants
) -> Iterator[str]:
    """Describe whose prize a change to a finished event gives, moves or takes away."""
    if not (before.finished_at and after.finished_at and (before.prizes or after.prizes)):
        return
    was, now = (_list_won(t, players) for t in (before, after))
    for taker in now | was:
        if taker not in now:
            yield _("%s no longer takes a prize.") % taker
        elif now[taker] != was.get(taker):
            is_shared = any(others for _name, others in now[taker])
            text = (
                _("%(name)s now shares “%(prizes)s”.") if is_shared else _("%(name)s now takes “%(prizes)s”.")
            )
            yield text % {"name": taker, "prizes": " · ".join(name for name, _others in now[taker])}


def _list_won(t: TournamentState, players: Entrants) -> dict[Entrant, list[tuple[str, int]]]:
    """Give each taker's prizes, and with how many others each is shared."""
    won: dict[Entrant, list[tuple[str, int]]] = {}
    for each in listed.awards if (listed := read_prizes(t, players)) else ():
        for taker in each.takers:
            won.setdefault(taker, []).append((each.prize.name, len(each.takers) - 1))
    return won
