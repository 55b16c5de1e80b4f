"""The tags of a tournament's entrants: today's, and those that the event has noted for its prizes."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import Any

from accounts.players.details import tags_of
from accounts.players.services import players_by_id
from games.eventlog import store
from games.eventlog.texts import read_text, read_texts
from piquet_site.core.names import name_key
from tournaments.domain import awards
from tournaments.domain.evolve import TOURNAMENT
from tournaments.domain.prizes import TagNoted
from tournaments.domain.state import TournamentState
from tournaments.models import Entry


def read_todays_tags(t: TournamentState) -> dict[str, set[str]]:
    """Give each tag's entrants. A team has a tag that all its squad have."""
    tags = tags_of(players_by_id(t.people).values())
    found: defaultdict[str, set[str]] = defaultdict(set)
    for entrant in t.entries:
        own = [set(tags[player]) for player in t.players_of(entrant)]
        for tag in set.intersection(*own) if own else ():
            found[tag].add(entrant)
    return dict(found)


def read_tags(t: TournamentState) -> dict[str, set[str]]:
    """Give each tag's entrants as this event counts them: what it has noted comes before today's records."""
    found, texts = read_todays_tags(t), read_texts(t.noted_tags)
    for ref, noted in t.noted_tags.items():
        holders = {entrant for entrant, held in noted.items() if held and entrant in t.entries}
        found[texts[ref.id]] = holders | (found.get(texts[ref.id], set()) - noted.keys())
    return {tag: found[tag] for tag in sorted(found, key=name_key) if found[tag]}


def find_holders(t: TournamentState) -> dict[str, list[str]]:
    """Give what `award_prizes` needs of today's records. Once all is noted, that takes no query."""
    if not (tags := [tag for tag in awards.list_tags(t) if awards.list_unnoted(t, tag)]):
        return {}
    today, texts = read_todays_tags(t), read_texts(tags)
    return {tag.id: sorted(today.get(texts[tag.id], ())) for tag in tags}


def note_tags(
    writer: store.Writer[TournamentState], entrants: Collection[str], *, again: bool = False
) -> None:
    """Fix the prizes' tags for these entrants, as their records now stand. Only `again` changes one that is fixed."""
    t = writer.state
    if not any(again or awards.list_unnoted(t, tag) for tag in awards.list_tags(t)):
        return
    today, texts = read_todays_tags(t), read_texts(awards.list_tags(t))
    for tag in awards.list_tags(t):
        noted, holders = t.noted_tags.get(tag, {}), today.get(texts[tag.id], set())
        held = {each: each in holders for each in entrants if again or each not in noted}
        if changed := {each: has for each, has in held.items() if noted.get(each) != has}:
            writer.append(TagNoted(tag, changed), actor=writer.actor if again else "")


def note_before_erasure(player_ids: Sequence[str]) -> None:
    """Erasure takes a player's tags, and must move nobody's prize. A finished event has noted them already."""
    entries = Entry.objects.filter(player_id__in=player_ids, tournament__status__in=["open", "running"])
    for tournament_id, player in entries.order_by("tournament_id").values_list("tournament_id", "player_id"):
        if awards.list_tags(store.load(TOURNAMENT, tournament_id)):
            with store.write(TOURNAMENT, tournament_id) as writer:
                note_tags(writer, [writer.state.entrant_of(player)])


def collect_noted_tags(player_ids: Sequence[str]) -> list[Any]:
    """List, for a player's download, the tags that events have noted of them."""
    found = []
    for entry in Entry.objects.filter(player_id__in=player_ids).order_by("tournament__date"):
        t = store.load(TOURNAMENT, entry.tournament_id)
        if tags := [tag for tag, noted in t.noted_tags.items() if noted.get(t.entrant_of(entry.player_id))]:
            found.append({"name": read_text(t.title), "tags": sorted(read_texts(tags).values())})
    return found
