"""The sentences for the events of the tournament, its entries and its rounds."""

from collections.abc import Collection, Iterable
from itertools import groupby

from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from msgspec.structs import astuple

from tournaments.domain import events as e
from tournaments.presenters import labels
from tournaments.services.labels import name_groups, with_label

from .plans import compare_plans
from .scene import Description, Detail, Scene, at_table, describe_event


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
        return " · ".join(scene.texts[ref.id] for ref in astuple(details) if ref) or _("Nothing")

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
    details = tuple(
        (match.players, at_table(match, _("The match was not played."), scene).text) for match in dropped
    )
    players, rounds = {one for match in dropped for one in match.players}, {match.round for match in dropped}
    rounds = rounds if scene.after.plan.has_rounds else set()
    change = _("Tournament in play"), _("Tournament finished")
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
            text, scene.before.rounds[-1].sheet.players, [event.round], (_("Round published"), _("Draft"))
        )
    return Description(text, rounds=[event.round])


@describe_event.register
def _downtime(event: e.DowntimeCredited, scene: Scene) -> Description:
    parts = {"round": len(scene.after.rounds), "seconds": event.ms // 1000}
    text = ngettext(
        "The site was down, so round %(round)s got %(seconds)s more second.",
        "The site was down, so round %(round)s got %(seconds)s more seconds.",
        parts["seconds"],
    )
    return Description(text % parts, rounds=[parts["round"]])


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
        (line_up, with_label(scene.names[team], name_line_up(line_up, scene)) + ".")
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
        lines.append(((player,), with_label(labels.name_sit_out(why), scene.names[player]) + "."))
    return tuple(lines)
