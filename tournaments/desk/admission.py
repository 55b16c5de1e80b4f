"""Entering players by name, and renaming or removing one who was entered by mistake."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import timedelta

from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.membership.models import Claim
from accounts.models import Player
from accounts.personal.erasure import erase_guest
from accounts.players.details import save_details, set_details
from accounts.players.renaming import rename_player
from accounts.players.services import players_by_id
from accounts.signin.access import may_manage
from accounts.signin.models import login_of
from games.domain.outcome import UNPLAYED
from games.eventlog import store
from games.models import Game
from piquet_site.core import live
from piquet_site.core.errors import Conflict, Forbidden, NotFound, Refusal
from piquet_site.core.names import clean_name
from piquet_site.core.transactions import writing
from tournaments.domain import events as e
from tournaments.domain.evolve import TOURNAMENT
from tournaments.domain.hall import list_entered
from tournaments.domain.teams import MOST_IN_A_SQUAD
from tournaments.files import sheets
from tournaments.files.players import import_players, list_known_names
from tournaments.services import entries
from tournaments.services.entrants import Entrant
from tournaments.services.labels import with_label
from tournaments.services.sections import describe_double_entries, lock_others

from .access import Desk
from .imports.uploads import describe_problems

#: A record that is no older than this when it is entered was made for that entry.
_JUST_MADE = timedelta(minutes=1)
#: Each takes a player's id and says whether a higher layer needs that record. Leagues add theirs in `stream.py`.
record_users: list[Callable[[str], bool]] = []


def find_players(player_ids: Sequence[str]) -> list[Player]:
    found = players_by_id(player_ids)
    if found.keys() != set(player_ids):
        raise NotFound("no-such-player", _("The club has no such player."))
    return [found[player_id] for player_id in player_ids]


def _read_names(name: str, names: str, exact: str) -> sheets.EntryList:
    """Read one name, taken as typed, and a pasted list. A list in doubt is refused, with a preview.

    `exact` is that preview as the user has corrected it, and stands in for both.
    """
    if exact:
        return sheets.read_exact(exact)
    known = list_known_names()
    read = sheets.read_entries(names, known=known) if names else sheets.EntryList((), sheets.Layout(), ())
    if name:
        name = sheets.check_name(clean_name(name))
        if sheets.name_key(name) not in known and sheets.looks_like_several(name):
            raise Refusal("several-names", _("“%s” looks like several names. Add them as a list.") % name)
        entry = sheets.Entry(name, None, None, row=len(read.entries) + 1)
        read = replace(read, entries=(*read.entries, entry))
    if read.doubts:
        doubts = describe_problems((*read.doubts, *read.notes))
        message = " ".join([_("Nobody was entered, as the list is in doubt."), *doubts])
        raise Refusal("doubtful-names", message, doubts=doubts, exact=sheets.write_exact(read.entries))
    return read


def find_or_add_players(
    desk: Desk, name: str, names: str, exact: str, *, visitors: bool = False
) -> tuple[list[Player], list[str]]:
    """Find these names in the club, adding any that are new. Also returns sentences on who was added or left out."""
    try:
        read = _read_names(name, names, exact)
        listed = read.entries
        if not desk.user.is_organiser:  # A director may add a name, but not change a member's record.
            listed = tuple(replace(entry, email=None, rating=None) for entry in listed)
        done = import_players(listed)
    except sheets.SheetError as error:
        raise Refusal("bad-names", " ".join(describe_problems(error.problems))) from error
    new = [match.player for match in done.matches if match.verdict == "new"]
    if visitors:
        save_details([player for player in new if set_details(player, is_visitor=True)])
    notes = [with_label(match.player, match.note) for match in done.matches if match.note]
    text = _("New visitors: %s.") if visitors else _("New to the club: %s.")
    said = [text % join_names(new)] if new else []
    return done.players, [*said, *describe_problems(read.notes), *notes]


def find_or_add_squad(
    desk: Desk, names: str, present: Sequence[Player], *, visitors: bool
) -> tuple[list[Player], list[str]]:
    """Read a squad, one to a line. A name that it already has is that player, whoever else in the club shares it."""
    lines = list(filter(None, map(clean_name, names.splitlines())))
    if len(lines) > MOST_IN_A_SQUAD:
        raise Refusal("bad-squad", _("A squad has from 1 to %d players.") % MOST_IN_A_SQUAD)
    known: dict[int, Player] = {}
    for number, line in enumerate(lines):
        if same := next((each for each in present if each.name == line and each not in known.values()), None):
            known[number] = same
    if twice := [
        line
        for line in dict.fromkeys(lines)
        if lines.count(line) > max(1, sum(p.name == line for p in present))
    ]:
        raise Refusal("bad-squad", _("%s is named twice.") % twice[0])
    others = [line for number, line in enumerate(lines) if number not in known]
    for line in others:
        if sheets.looks_like_several(line) and sheets.name_key(line) not in list_known_names():
            raise Refusal("several-names", _("“%s” looks like several names. Write one to a line.") % line)
    found, notes = (
        find_or_add_players(desk, "", "", "\n".join(others), visitors=visitors) if others else ([], [])
    )
    if len(found) != len(others):
        raise Refusal("bad-squad", _("A player is named twice."))
    rest = iter(found)
    return [known.get(number) or next(rest) for number in range(len(lines))], notes


def admit(
    desk: Desk, players: Sequence[Player], *, checked_in: bool | None = None, over_limit: bool = False
) -> str:
    """Enter players, and name any who will not be paired. Once play has begun, they are checked in by default."""
    players = list(dict.fromkeys(players))
    if checked_in is None:
        checked_in = desk.t.plan.check_in and bool(desk.t.rounds)
    t = entries.admit(desk.t.id, players, by=desk.user, checked_in=checked_in, over_limit=over_limit)
    entered = [player for player in players if t.entries[player.id].status == "in"]
    said = []
    if len(entered) == 1:
        said.append(_("%s is in.") % entered[0])
    elif entered:
        said.append(ngettext("%d player is in.", "%d players are in.", len(entered)) % len(entered))
    if waiting := [player for player in players if t.entries[player.id].status == "waiting"]:
        said.append(_("It is full. On the waiting list: %s.") % join_names(waiting))
    if t.plan.check_in and (
        absent := [each for each in entered if not t.entries[each.id].seating.checked_in]
    ):
        said.append(_("Not paired until they check in: %s.") % join_names(absent))
    return " ".join(said)


def admit_listed(desk: Desk, players: Sequence[Player]) -> str:
    """Enter an imported list. Whoever is in another section at the same time is left out, and named."""
    new = {player.id for player in players} - list_entered(desk.t)
    double = dict(describe_double_entries(desk.t, new, lock_others(desk.t)))
    said = [admit(desk, [player for player in players if player.id not in double]), *double.values()]
    if double:
        said.append(_("So they were not entered here. To have them in both, add them by name."))
    return " ".join(filter(None, said))


def join_names(players: Sequence[Entrant], limit: int = 12) -> str:
    names, more = ", ".join(map(str, players[:limit])), len(players) - limit
    if more <= 0:
        return names
    text = ngettext("%(names)s and %(more)d more", "%(names)s and %(more)d more", more)
    return text % {"names": names, "more": more}


def may_rename(desk: Desk, player: Player) -> bool:
    if player.bot or not player.is_active:
        return False
    return not login_of(player) or player == desk.user.player or may_manage(desk.user, player)


def rename(desk: Desk, player: Player, name: str, was: str) -> None:
    with writing(lock="membership"):
        key = sheets.name_key(name := clean_name(name))
        if key != sheets.name_key(player.name) and key in list_known_names():
            text = _(
                "The club already has %s. If that is who this is, remove this name and add theirs, or have an "
                "organiser merge the two records. If not, write something that tells them apart."
            )
            raise Conflict("name-taken", text % name)
        rename_player(desk.user, player, name, was=was or player.name, as_director=True)
        live.announce(TOURNAMENT.stream(desk.t.id))


def was_created_for_event(desk: Desk, player: Player) -> bool:
    """Say whether the club's record of them was made by entering them here."""
    for recorded in store.history(TOURNAMENT, desk.t.id):
        if isinstance(recorded.event, e.Entered) and recorded.event.player == player.id:
            return player.joined_at >= max(recorded.at - _JUST_MADE, desk.t.created_at)
    return False


def may_remove_from_club(desk: Desk, player: Player) -> bool:
    """Allow it only for a record that nothing else uses; for a director, only if it was made for this event."""
    if not player.can_be_claimed or not (desk.user.is_organiser or was_created_for_event(desk, player)):
        return False
    return not (
        Game.objects.filter(Q(first=player) | Q(second=player)).exclude(ending__in=UNPLAYED).exists()
        or player.entries.exclude(tournament=desk.t.id).exists()
        or player.aliases.exists()
        or Claim.objects.filter(record=player).exists()
        or any(is_needed(player.id) for is_needed in record_users)
    )


def remove(desk: Desk, player: Player, from_club: bool | None) -> bool:
    """Remove an entry, and say whether the club's record went too. By default one made for this event does."""
    with writing(lock="membership"):
        player.refresh_from_db()
        is_allowed = may_remove_from_club(desk, player)
        if from_club and not is_allowed:
            raise Forbidden(
                "stays-in-club", _("%s cannot be taken out of the club's list from here.") % player
            )
        entries.remove(desk.t.id, player.id, by=desk.user)
        if erases := is_allowed and (was_created_for_event(desk, player) if from_club is None else from_club):
            erase_guest(player)
    return erases
