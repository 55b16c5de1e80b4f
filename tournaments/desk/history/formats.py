"""The sentences for the events of groups, of a drop-in, of a ladder, and of teams."""

from dataclasses import replace

from django.utils.translation import gettext as _

from tournaments.domain import events as e
from tournaments.domain import ladder, stages
from tournaments.domain.free_play_events import (
    MatchCalledOff,
    MatchPaired,
    OpponentAsked,
    PlayClosed,
    PlayerPaused,
    PlayOpened,
)
from tournaments.domain.state import Team
from tournaments.domain.team_events import DeciderSet, LinedUp, TeamForfeited, TeamForfeitLifted, TeamSet

from .matches import describe_result
from .scene import Description, Scene, at_table, describe_event
from .sentences import list_groups, name_line_up


@describe_event.register
def _groups_arranged(event: e.GroupsArranged, scene: Scene) -> Description:
    old, new = (list_groups(stages.list_groups(t), scene) for t in (scene.before, scene.after))
    changed = [(was, now) for was, now in zip(old, new, strict=True) if set(was[0]) != set(now[0])]
    moved = {player for was, now in changed for player in set(was[0]) ^ set(now[0])}
    change = " ".join(was[1] for was, _now in changed), " ".join(now[1] for _was, now in changed)
    text = (
        _("The groups were changed by hand.")
        if event.groups
        else _("The groups were filled by rating again.")
    )
    return Description(text, moved, change=change)


@describe_event.register
def _groups_named(event: e.GroupsNamed, scene: Scene) -> Description:
    return Description(
        _("The groups were named: %s.") % ", ".join(scene.texts[name.id] for name in event.names)
    )


@describe_event.register
def _opened_or_closed(event: PlayOpened | PlayClosed, scene: Scene) -> Description:
    is_opening = isinstance(event, PlayOpened)
    return Description(_("Play began.") if is_opening else _("Play closed: no more matches begin."))


@describe_event.register
def _player_paused(event: PlayerPaused, scene: Scene) -> Description:
    text = _("%s paused.") if event.paused else _("%s was ready to play again.")
    return Description(text % scene.names[event.player], [event.player])


@describe_event.register
def _opponent_asked(event: OpponentAsked, scene: Scene) -> Description:
    name = scene.names[event.player]
    if not event.opponent:
        return Description(_("The request of %s for an opponent was dropped.") % name, [event.player])
    text = _("%(name)s asked to play %(other)s.") % {"name": name, "other": scene.names[event.opponent]}
    return Description(text, [event.player, event.opponent])


@describe_event.register
def _match_paired(event: MatchPaired, scene: Scene) -> Description:
    how = {
        "paired": _("They were paired."),
        "chosen": _("They chose each other."),
        "recorded": _("The match was added."),
    }
    what = _("The challenge was opened.") if scene.after.plan.stage.takes_challenges else how[event.how]
    return at_table(scene.match(event.round, event.table.number), what, scene)


@describe_event.register
def _match_called_off(event: MatchCalledOff, scene: Scene) -> Description:
    match = scene.before.rounds[event.round - 1].matches[event.table]
    return at_table(match, _("The match was called off."), scene, (_("Match paired"), _("Match called off")))


@describe_event.register
def _challenged(event: ladder.Challenged, scene: Scene) -> Description:
    return Description(_("%s made a challenge.") % scene.names[event.challenger], [event.challenger])


@describe_event.register
def _marked_away(event: ladder.MarkedAway, scene: Scene) -> Description:
    text = _("%s was marked away.") if event.away else _("%s came back.")
    return Description(text % scene.names[event.player], [event.player])


@describe_event.register
def _rung_set(event: ladder.RungSet, scene: Scene) -> Description:
    was, now = (_("Rung %s") % t.rungs.rung_of(event.player) for t in (scene.before, scene.after))
    return Description(
        _("%s was put on another rung.") % scene.names[event.player], [event.player], change=(was, now)
    )


@describe_event.register
def _team_set(event: TeamSet, scene: Scene) -> Description:
    old, new = scene.before.teams.get(event.team), scene.after.teams[event.team]
    players, name = {event.team, *new.squad, *(old.squad if old else ())}, scene.names[event.team]
    if old is None:
        return Description(_("A team was made: %s") % _describe_team(new, scene), players)
    change = _describe_team(old, scene), _describe_team(new, scene)
    return Description(_("The team %s was changed.") % name, players, change=change)


def _describe_team(team: Team, scene: Scene) -> str:
    squad = f"{scene.texts[team.name.id]} ({scene.name_all(team.squad)})."
    return " ".join([squad, _("Captain: %s.") % scene.names[team.captain]]) if team.captain else squad


@describe_event.register
def _lined_up(event: LinedUp, scene: Scene) -> Description:
    meeting = scene.before.rounds[event.round - 1].team_matches[event.table]
    team, old = meeting.players[event.side], meeting.line_ups[event.side]
    text = _("Round %(round)s: the line-up of %(team)s was changed.") % {
        "round": event.round,
        "team": scene.names[team],
    }
    change = name_line_up(old, scene), name_line_up(event.players, scene)
    return Description(text, {team, *old, *event.players} - {""}, [event.round], change)


@describe_event.register
def _about_a_team_match(event: TeamForfeited | TeamForfeitLifted | DeciderSet, scene: Scene) -> Description:
    meeting = scene.after.rounds[event.round - 1].team_matches[event.table]
    if isinstance(event, DeciderSet):
        level = _("The match is level, so board 1 plays again.")
        text, change = level if event.at else _("The match no longer needs a deciding game."), None
    else:
        text = _("The whole match was forfeited.") if meeting.forfeit else _("The forfeit was lifted.")
        earlier = scene.before.rounds[event.round - 1].team_matches[event.table]
        change = describe_result(scene.before, earlier, scene), describe_result(scene.after, meeting, scene)
    players = {*meeting.players, *meeting.line_ups[0], *meeting.line_ups[1]} - {""}
    return replace(at_table(meeting, text, scene, change), players=players)
