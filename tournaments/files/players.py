"""Matching an entry list to the club's players, and adding those who are new."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.models import Player, Rating
from accounts.players.models import NAME_LENGTH, PlayerQuerySet, Status
from accounts.ratings.services import request_update
from accounts.signin.models import login_of
from piquet_site.core.transactions import writing

from .sheets import Entry, Problem, SheetError, name_key
from .sheets.problems import collecting, refuse

Verdict = Literal["new", "updated", "unchanged"]


@dataclass(frozen=True)
class MatchedEntry:
    """An entry and the club's player that it stands for, as the import leaves them."""

    entry: Entry
    player: Player
    verdict: Verdict
    note: str = ""


@dataclass(frozen=True)
class PlayerImport:
    matches: tuple[MatchedEntry, ...]

    @property
    def players(self) -> list[Player]:
        """In the list's order. Some may be suspended: see `Player.is_active`."""
        return [match.player for match in self.matches]

    @property
    def counts(self) -> dict[Verdict, int]:
        found = Counter(match.verdict for match in self.matches)
        return {"new": found["new"], "updated": found["updated"], "unchanged": found["unchanged"]}

    @property
    def summary(self) -> str:
        if self.counts["updated"]:
            return _("%(new)s new, %(updated)s updated, %(unchanged)s unchanged") % self.counts
        return _("%(new)s new, %(unchanged)s unchanged") % self.counts


def import_players(entries: Sequence[Entry]) -> PlayerImport:
    """Import every entry, or raise `SheetError` and import none. Importing a list again changes nothing."""
    with writing(lock="membership"):
        plan = plan_import(entries)
        Player.objects.bulk_create(match.player for match in plan.matches if match.verdict == "new")
        if updated := [match.player for match in plan.matches if match.verdict == "updated"]:
            Player.objects.bulk_update(updated, ["email", "starting_rating"], batch_size=200)
            request_update()  # A first game may be waiting to be rated.
    return plan


def plan_import(entries: Sequence[Entry]) -> PlayerImport:
    """Work out what `import_players` would do. Raises `SheetError` with each row that cannot be placed."""
    club = _Club()
    matches: list[MatchedEntry] = []
    problems: list[Problem] = []
    placed: dict[str, Entry] = {}
    for entry in entries:
        with collecting(problems, entry.row):
            match = club.match(entry)
            if (other := placed.setdefault(match.player.id, entry)) is not entry:
                message = gettext_noop(
                    "This and row %(other)s could both be the club's %(name)s. "
                    "Delete one row, or give that player their address first."
                )
                raise refuse(message, other=other.row, name=match.player.name)
            matches.append(match)
    if problems:
        raise SheetError(*problems)
    return PlayerImport(tuple(matches))


def list_known_names() -> set[str]:
    """Return the `name_key` of each of the club's players, for the reader of lists."""
    return set(map(name_key, _list_records().values_list("name", flat=True)))


def _list_records() -> PlayerQuerySet:
    # Applicants are left out, since nobody has checked their names.
    return Player.objects.people().filter(status__in=[Status.MEMBER, Status.SUSPENDED])


class _Club:
    """The club's records by name, with their addresses as they were before the import."""

    def __init__(self) -> None:
        by_id = _list_records().select_related("user").in_bulk()
        self._named: defaultdict[str, list[tuple[str, Player]]] = defaultdict(list)
        self._addressed: dict[str, Player] = {}
        for record in by_id.values():
            main = by_id.get(record.main_id, record)
            self._named[name_key(record.name)].append((record.email.lower(), main))
            self._addressed[record.email.lower()] = main
        self._rated = set(Rating.objects.values_list("player_id", flat=True))

    def match(self, entry: Entry) -> MatchedEntry:
        """Find or make the entry's player. An address alone never matches: couples share one, and none is verified."""
        if len(entry.name) > NAME_LENGTH:
            raise refuse(gettext_noop("The name is over %(limit)s characters long."), limit=NAME_LENGTH)
        namesakes = self._named.get(name_key(entry.name), [])
        found = {player for address, player in namesakes if address == entry.email} or {
            player for address, player in namesakes if not (address and entry.email)
        }
        if len(found) > 1:
            message = gettext_noop(
                "The club has %(count)s players called %(name)s. "
                "Give the address that the club has for this one, or merge or rename them."
            )
            raise refuse(message, count=len(found), name=entry.name)
        if found:
            return self._update(entry, found.pop())
        note = ""
        if namesakes:
            note = _("The club has somebody of this name with another address. This will be a second player.")
        elif entry.email and (other := self._addressed.get(entry.email)):
            note = _("%(name)s has the same address. This will be a second player.") % {"name": other}
        player = Player(name=entry.name, email=entry.email or "", starting_rating=entry.rating)
        return MatchedEntry(entry, player, "new", note)

    def _update(self, entry: Entry, player: Player) -> MatchedEntry:
        verdict: Verdict = "unchanged"
        notes = [] if player.is_active else [_("Suspended.")]
        if entry.email and not player.email and not login_of(player):
            player.email, verdict = entry.email, "updated"
            notes.append(_("Matched by name; gains this address."))
        if entry.rating not in (None, player.starting_rating):
            if player.id in self._rated:
                notes.append(_("Keeps the rating earned here."))
            else:
                player.starting_rating, verdict = entry.rating, "updated"
                notes.append(_("Gains this starting rating."))
        return MatchedEntry(entry, player, verdict, " ".join(notes))
