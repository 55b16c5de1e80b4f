"""A sentence for each kind of event, with what it replaced wherever it overrides something."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import singledispatch
from itertools import groupby

from django.utils.translation import gettext as _
from msgspec.structs import astuple

from games.domain.outcome import Outcome
from games.eventlog.events import Event
from games.labels import show_totals
from games.models import ENDINGS
from tournaments.domain import events as e
from tournaments.domain.matches import Match
from tournaments.domain.state import TournamentState
from tournaments.presenters import labels
from tournaments.presenters.scores import score_of, show_score
from tournaments.services.labels import name_groups

from .plans import compare_plans

#: A further line under a sentence, with the players that it names.
Detail = tuple[Collection[str], str]


@dataclass(frozen=True)
class Scene:
    """The tournament on each side of an event, with players' names and typed texts by id."""

    before: TournamentState
    after: TournamentState
    names: Mapping[str, str]
    texts: Mapping[str, str]

    def name_all(self, players: Iterable[str]) -> str:
        return ", ".join(self.names[player] for player in players) or _("nobody")

    def name_pair(self, players: tuple[str, str]) -> str:
        first, second = (self.names[player] for player in players)
        return _("%(first)s v %(second)s") % {"first": first, "second": second}

    def match(self, number: int, table: int) -> Match:
        return self.after.rounds[number - 1].matches[table]


@dataclass(frozen=True)
class Description:
    text: str
    #: Whom and which rounds it concerns, for the filters.
    players: Collection[str] = ()
    rounds: Collection[int] = ()
    #: Before and after.
    change: tuple[str, str] | None = None
    details: tuple[Detail, ...] = ()


@singledispatch
def describe_event(event: Event, scene: Scene) -> Description:
    return Description(event.type)


@describe_event.register
def _created(event: e.Created, scene: Scene) -> Description:
    parts = {"name": scene.texts[event.title.id], "plan": labels.describe_plan(event.plan)}
    return Description(_("“%(name)s” was set up: %(plan)s.") % parts)


@describe_event.register
def _renamed(event: e.Renamed, scene: Scene) -> Description:
    change = scene.texts[scene.before.title.id], scene.texts[event.title.id]
    return Description(_("The tournament was renamed."), change=change)


@describe_event.register
def _described(event: e.Described, scene: Scene) -> Description:
    def show(details: e.Described) -> str:
        return " · ".join(scene.texts[ref.id] for ref in astuple(details) if ref) or _("none")

    text = _("The description, place and fee were set.")
    if scene.before.details == e.Described():
        return Description(f"{text} {show(event)}")
    return Description(text, change=(show(scene.before.details), show(event)))


@describe_event.register
def _plan_changed(event: e.PlanChanged, scene: Scene) -> Description:
    return Description(_("The settings were changed."), change=compare_plans(scene.before.plan, event.plan))


@describe_event.register
def _directors_named(event: e.DirectorsNamed, scene: Scene) -> Description:
    change = scene.name_all(scene.before.directors), scene.name_all(event.players)
    return Description(
        _("The directors were named."), {*scene.before.directors, *event.players}, change=change
    )


@describe_event.register
def _status_changed(
    event: e.Paused | e.Resumed | e.Cancelled | e.Removed | e.Finished | e.Reopened, scene: Scene
) -> Description:
    sentences = {
        e.Paused: _("The tournament was paused."),
        e.Resumed: _("The tournament was resumed."),
        e.Cancelled: _("The tournament was cancelled."),
        e.Removed: _("The tournament was removed."),
        e.Finished: _("The tournament finished."),
        e.Reopened: _("The tournament was reopened, because there was more to play."),
    }
    return Description(sentences[type(event)])


@describe_event.register
def _ended_early(event: e.EndedEarly, scene: Scene) -> Description:
    dropped = [scene.before.rounds[number - 1].matches[table] for number, table in event.unplayed]
    details = tuple((match.players, at_table(match, _("not played"), scene).text) for match in dropped)
    players, rounds = {one for match in dropped for one in match.players}, {match.round for match in dropped}
    rounds = rounds if scene.after.plan.has_rounds else set()
    change = _("in play"), _("finished")
    return Description(_("The tournament was ended early."), players, rounds, change, details)


@describe_event.register
def _entered(event: e.Entered, scene: Scene) -> Description:
    earlier = scene.before.entries.get(event.player)
    if event.waiting:
        text = _("%s joined the waiting list.")
    elif earlier:
        text = _("%s returned.") if earlier.status == "withdrawn" else _("%s moved up from the waiting list.")
    elif scene.after.opened_at:
        text = _("%s arrived.")
    else:
        text = _("%s entered late.") if scene.before.rounds else _("%s entered.")
    return Description(text % scene.names[event.player], [event.player])


@describe_event.register
def _left(event: e.Withdrew | e.EntryRemoved, scene: Scene) -> Description:
    withdrew = _("%s withdrew.") if scene.after.plan.has_rounds else _("%s left.")
    text = withdrew if isinstance(event, e.Withdrew) else _("The entry of %s was removed.")
    return Description(text % scene.names[event.player], [event.player])


@describe_event.register
def _seating_noted(event: e.SeatingNoted, scene: Scene) -> Description:
    old, new = scene.before.entries[event.player].seating, event.seating
    sentences = {
        "checked_in": _("%(name)s checked in.") if new.checked_in else _("%(name)s is no longer checked in."),
        "spare": _("%(name)s is the spare player.") if new.spare else _("%(name)s is no longer the spare."),
        "online": _("%(name)s plays online.") if new.online else _("%(name)s plays with real cards."),
        "table": _("%(name)s stays at table %(table)s.") if new.table else _("%(name)s has no fixed table."),
    }
    text = " ".join(text for field, text in sentences.items() if getattr(old, field) != getattr(new, field))
    return Description(text % {"name": scene.names[event.player], "table": new.table}, [event.player])


@describe_event.register
def _bye_requested(event: e.ByeRequested, scene: Scene) -> Description:
    text = {
        "half-bye": _("%(name)s was given a half bye for round %(round)s."),
        "absent": _("%(name)s will sit out round %(round)s, for no points."),
        None: _("%(name)s will play in round %(round)s after all."),
    }[event.kind] % {"name": scene.names[event.player], "round": event.round}
    return Description(text, [event.player], [event.round])


@describe_event.register
def _kept_apart(event: e.KeptApart, scene: Scene) -> Description:
    text = (
        _("%(one)s and %(other)s are to be kept apart.")
        if event.apart
        else _("%(one)s and %(other)s may meet.")
    )
    one, other = (scene.names[player] for player in event.players)
    return Description(text % {"one": one, "other": other}, event.players)


@describe_event.register
def _about_a_round(
    event: e.Reminded
    | e.RoundTakenBack
    | e.RoundSetAside
    | e.TimeCalled
    | e.BoardsCommitted
    | e.BoardsReleased,
    scene: Scene,
) -> Description:
    sentences = {
        e.Reminded: _("The players were reminded of round %s."),
        e.RoundTakenBack: _("Round %s was taken back, and became a draft again."),
        e.RoundSetAside: _("Round %s had no match left, and was set aside."),
        e.TimeCalled: _("Time was called in round %s."),
        e.BoardsCommitted: _("The boards of round %s were fixed, and the hash of their seed published."),
        e.BoardsReleased: _("The boards of round %s were made public."),
    }
    if not scene.after.plan.has_rounds:
        return Description(_("The players were reminded of the start."))
    text = sentences[type(event)] % event.round
    if isinstance(event, e.RoundTakenBack):
        return Description(
            text, scene.before.rounds[-1].sheet.players, [event.round], (_("published"), _("a draft"))
        )
    return Description(text, rounds=[event.round])


@describe_event.register
def _downtime(event: e.DowntimeCredited, scene: Scene) -> Description:
    parts = {"round": len(scene.after.rounds), "seconds": event.ms // 1000}
    text = _("The site was down, so round %(round)s got %(seconds)s more seconds.") % parts
    return Description(text, rounds=[parts["round"]])


@describe_event.register
def _clock_set_back(event: e.ClockSetBack, scene: Scene) -> Description:
    text = _("The server's clock was set back. The round and the break kept the time that they had left.")
    return Description(text, rounds=[len(scene.after.rounds)])


@describe_event.register
def _drafted(event: e.RoundDrafted, scene: Scene) -> Description:
    sheet, new = event.sheet, _list_tables(event.sheet, scene)
    if not event.by_hand:
        return Description(
            _("Round %s was drafted.") % sheet.round, sheet.players, [sheet.round], details=new
        )
    text = _("The draft of round %s was changed by hand.") % sheet.round
    return _compare_sheets(text, scene.before.draft.sheet if scene.before.draft else None, sheet, scene)


@describe_event.register
def _round_changed(event: e.RoundChanged, scene: Scene) -> Description:
    text = _("The pairings of round %s were changed after they were published.") % event.sheet.round
    return _compare_sheets(text, scene.before.rounds[-1].sheet, event.sheet, scene)


def _compare_sheets(text: str, earlier: e.Sheet | None, sheet: e.Sheet, scene: Scene) -> Description:
    old, new = _list_tables(earlier, scene) if earlier else (), _list_tables(sheet, scene)
    gone, come = [line for line in old if line not in new], [line for line in new if line not in old]
    change = " ".join(text for _who, text in gone) or _("No draft"), " ".join(text for _who, text in come)
    moved = {player for players, _text in come for player in players}
    return Description(text, moved, [sheet.round], change)


@describe_event.register
def _published(event: e.RoundPublished, scene: Scene) -> Description:
    sheet, text = event.sheet, _("Round %s was published.") % event.sheet.round
    lots = _list_lots(scene) if sheet.round == 1 else ()
    meetings = scene.after.rounds[-1].team_matches.values()
    line_ups = [
        (line_up, f"{scene.names[team]}: {name_line_up(line_up, scene)}.")
        for meeting in meetings
        for team, line_up in zip(meeting.players, meeting.line_ups, strict=True)
    ]
    players = sheet.players.union(*(filter(None, line_up) for line_up, _text in line_ups))
    details = (*lots, *list_groups(sheet.groups, scene), *_list_tables(sheet, scene), *line_ups)
    return Description(text, players, [sheet.round], details=details)


def name_line_up(players: Iterable[str], scene: Scene) -> str:
    return ", ".join(scene.names[player] if player else _("nobody") for player in players)


def list_groups(groups: Iterable[Collection[str]], scene: Scene) -> tuple[Detail, ...]:
    text, names = _("Group %(group)s: %(names)s."), name_groups(scene.after, scene.texts)
    return tuple(
        (group, text % {"group": names.get(number, number), "names": scene.name_all(group)})
        for number, group in enumerate(groups, 1)
    )


def _list_lots(scene: Scene) -> tuple[Detail, ...]:
    drawn = (entry for entry in scene.after.field if entry.lot)
    groups = [
        [entry.player for entry in level] for _rating, level in groupby(drawn, lambda entry: entry.rating)
    ]
    sentence = _("Equal ratings were seeded by lot, in this order: %s.")
    return tuple((group, sentence % scene.name_all(group)) for group in groups if len(group) > 1)


def _list_tables(sheet: e.Sheet, scene: Scene) -> tuple[Detail, ...]:
    lines: list[Detail] = []
    for table in sheet.tables:
        online = not (table.paper or scene.after.plan.by_arrangement)
        text = _("Table %(table)s, online: %(pair)s.") if online else _("Table %(table)s: %(pair)s.")
        lines.append((table.players, text % {"table": table.number, "pair": scene.name_pair(table.players)}))
    for player, why in sheet.sit_outs.items():
        lines.append(((player,), f"{labels.name_sit_out(why)}: {scene.names[player]}."))
    return tuple(lines)


def at_table(match: Match, text: str, scene: Scene, change: tuple[str, str] | None = None) -> Description:
    where = {"round": match.round, "table": match.table, "pair": scene.name_pair(match.players), "what": text}
    if match.how == "recorded":
        return Description(
            _("%(pair)s, recorded afterwards: %(what)s.") % where, match.players, change=change
        )
    if scene.after.plan.stage.takes_challenges:
        return Description(_("%(pair)s: %(what)s.") % where, match.players, change=change)
    if not scene.after.plan.has_rounds:
        return Description(_("Table %(table)s, %(pair)s: %(what)s.") % where, match.players, change=change)
    sentence = _("Round %(round)s, table %(table)s, %(pair)s: %(what)s.") % where
    return Description(sentence, match.players, [match.round], change)


@describe_event.register
def _about_a_match(event: e.MatchBegun | e.MatchPutOff | e.GameMade, scene: Scene) -> Description:
    match = scene.match(event.round, event.table)
    sentences = {
        e.MatchBegun: _("the match began with real cards") if match.paper else _("the match began online"),
        e.MatchPutOff: _("the match was put off"),
        e.GameMade: _("game %s was set up") % len(match.standing_games),
    }
    return at_table(match, sentences[type(event)], scene)


@describe_event.register
def _taken_in(event: e.ResultTakenIn, scene: Scene) -> Description:
    place = scene.after.game_places[event.game]
    match, earlier = scene.match(*place), scene.before.rounds[place[0] - 1].matches[place[1]]
    was = next(game.outcome for game in earlier.games if game.id == event.game)
    now = _describe_game(event.outcome, match, scene)
    if was is None:
        return at_table(match, now, scene)
    text = _("the result was changed") if event.outcome else _("the game was reopened")
    return at_table(match, text, scene, (_describe_game(was, match, scene), now))


def _describe_game(outcome: Outcome | None, match: Match, scene: Scene) -> str:
    if outcome is None:
        return _("no result")
    seat = outcome.winner or 0
    parts = {
        "name": scene.names[match.players[seat]],
        "score": show_totals(outcome.totals[seat], outcome.totals[1 - seat]),
    }
    if outcome.ending == "annulled":
        return _("the game was annulled")
    if outcome.ending == "no-show":
        return _("neither player came") if outcome.winner is None else _("only %(name)s came") % parts
    text = (_("drawn %(score)s") if outcome.winner is None else _("%(name)s won %(score)s")) % parts
    return text if outcome.ending in ("played", "entered") else f"{text} ({ENDINGS[outcome.ending].lower()})"


@describe_event.register
def _forfeit(event: e.Forfeited | e.ForfeitLifted, scene: Scene) -> Description:
    match, earlier = scene.match(event.round, event.table), scene.before.rounds[event.round - 1]
    change = (
        _describe_match(scene.before, earlier.matches[event.table], scene),
        _describe_match(scene.after, match, scene),
    )
    text = _("the match was forfeited") if match.forfeit else _("the forfeit was lifted")
    return at_table(match, text, scene, change)


def _describe_match(t: TournamentState, match: Match, scene: Scene) -> str:
    result = t.result_of(match)
    if result is None:
        return _("no result")
    seat = result.winner or 0
    parts = {"name": scene.names[match.players[seat]], "score": show_score(t, match, seat)}
    if score_of(t, match):
        return (_("drawn %(score)s") if result.winner is None else _("%(name)s won %(score)s")) % parts
    return _("both forfeited") if result.winner is None else _("%(name)s won by forfeit") % parts


@describe_event.register
def _reseated(event: e.BracketReseated, scene: Scene) -> Description:
    old = [scene.before.rounds[each.round - 1].meetings[each.table].players for each in event.changes]
    new = [each.players for each in event.changes if each.players]
    change = "; ".join(map(scene.name_pair, old)), "; ".join(map(scene.name_pair, new)) or _("no match")
    players, rounds = {one for pair in old + new for one in pair}, {each.round for each in event.changes}
    return Description(_("A changed result put other players into later matches."), players, rounds, change)


@describe_event.register
def _upheld(event: e.BracketUpheld, scene: Scene) -> Description:
    kept = {slot: who for slot, who in scene.after.upheld.items() if slot not in scene.before.upheld}
    matches = [match for match in scene.after.meetings if match.slot in kept]
    winners = filter(None, map(scene.after.winner_of, matches))
    through = _("Going through: %s")
    rightful = [*winners, *event.passed_over]
    standing = [*filter(None, kept.values()), *(scene.after.bracket_seeds if event.passed_over else ())]
    change = through % scene.name_all(rightful), through % scene.name_all(standing)
    players, rounds = {one for match in matches for one in match.players}, {match.round for match in matches}
    return Description(
        _("Later matches were left to stand in spite of a changed result."),
        {*players, *event.passed_over},
        rounds,
        change,
    )


@describe_event.register
def _tie_settled(event: e.TieSettled, scene: Scene) -> Description:
    text = {
        "lots": _("A tie for the playoff was settled by lot."),
        "game": _("A tie for the playoff was settled by a game."),
        "choice": _("A tie for the playoff was settled by the organiser's choice."),
    }[event.method]
    level = (*event.through, *event.out)
    change = _("Level: %s") % scene.name_all(level), _("Going through: %s") % scene.name_all(event.through)
    return Description(text, level, change=change)
