"""What the organiser's API adds for groups, an evening with no rounds, and teams."""

from typing import Any

from rest_framework import serializers as s

from tournaments.domain import drop_in
from tournaments.domain.stages import list_groups
from tournaments.presenters.evening import Evening
from tournaments.services.labels import name_groups

from . import subjects
from .access import Desk
from .overview import RoundRows


def _ids(**options: Any) -> s.ListField:
    return s.ListField(child=s.CharField(), **options)


class DeskGroupSerializer(s.Serializer[Any]):
    number = s.IntegerField()
    name = s.CharField()
    players = _ids()
    seen = s.CharField(help_text="Names all the groups as they stand, for a move.")


class DeskWaiterSerializer(s.Serializer[Any]):
    player = s.CharField(source="player.id")
    since = s.DateTimeField()


class DeskQueueSerializer(s.Serializer[Any]):
    open = s.BooleanField(help_text="Whether play has begun, and not closed.")
    waiting = DeskWaiterSerializer(many=True, help_text="The longest wait first.")
    paused = _ids()
    pairs = s.ListField(
        child=_ids(), help_text="Whom `pair-now` would pair, if every player online is there."
    )
    seen = s.CharField(help_text="For `pair-now`.")


class DeskTeamSerializer(s.Serializer[Any]):
    id = s.CharField()
    name = s.CharField()
    squad = _ids()
    captain = s.CharField(help_text="Empty if it has none.")
    seen = s.CharField(help_text="For `change-team`.")


class DeskSideSerializer(s.Serializer[Any]):
    team = s.CharField()
    line_up = _ids(help_text="From board 1. An empty text is an empty board.")
    seen = s.CharField(help_text="For `set-line-up`.")


class DeskTeamMatchSerializer(s.Serializer[Any]):
    table = s.IntegerField(help_text="That of board 1. The boards are among the round's `matches`.")
    sides = DeskSideSerializer(many=True)
    score = s.CharField(help_text="The board points so far, as the desk shows them.")
    over = s.BooleanField()
    winner = s.IntegerField(allow_null=True, help_text="The side that won.")
    seen = s.CharField(help_text="For forfeiting the whole match.")


def describe_groups(desk: Desk) -> list[dict[str, Any]]:
    seen, names = subjects.of_groups(desk).token, name_groups(desk.t)
    groups = enumerate(list_groups(desk.t), 1)
    return [{"number": n, "name": names[n], "players": players, "seen": seen} for n, players in groups]


def describe_queue(desk: Desk) -> dict[str, Any] | None:
    if not desk.t.plan.stage.pairs_free_players:
        return None
    evening = Evening(desk.t, desk.players)
    return {
        "open": drop_in.is_open(desk.t),
        "waiting": evening.waiting,
        "paused": [player.id for player in evening.paused],
        "pairs": drop_in.pair_free(desk.t) if evening.has_queue else [],
        "seen": subjects.of_queue(desk).token,
    }


def describe_teams(desk: Desk) -> list[dict[str, Any]]:
    return [
        {
            "id": key,
            "name": desk.players[key].name,
            "squad": team.squad,
            "captain": team.captain,
            "seen": subjects.of_team(desk, key).token,
        }
        for key, team in desk.t.teams.items()
    ]


def describe_team_matches(desk: Desk, shown: RoundRows) -> list[dict[str, Any]]:
    return [
        {
            "table": row.meeting.table,
            "sides": [
                {
                    "team": team,
                    "line_up": line_up,
                    "seen": subjects.of_line_up(desk, shown.number, team).token,
                }
                for team, line_up in zip(row.meeting.players, row.meeting.line_ups, strict=True)
            ],
            "score": row.score,
            "over": row.is_over,
            "winner": row.winner,
            "seen": subjects.of_team_match(desk, *row.meeting.key).token,
        }
        for row, _boards in shown.team_matches
    ]
