"""A tournament as the API gives it. Points are whole points, not the hundredths that the log holds."""

from typing import Any, get_args

from rest_framework import serializers

from accounts.models import Player
from accounts.players.api import PlayerSerializer
from games.domain.terms import Terms
from piquet_site.core.api.schema import TypedField
from tournaments.domain import schedule
from tournaments.domain.draw import count_rounds
from tournaments.domain.events import Sheet, SitOut
from tournaments.domain.matches import Match, MatchResult
from tournaments.domain.state import Entry, Round, TournamentState
from tournaments.models import OpenMatch, Tournament
from tournaments.presenters.boards import DuplicateBoard
from tournaments.presenters.labels import Entrants, Texts
from tournaments.presenters.pairings import MatchRow, list_pairings
from tournaments.presenters.scores import score_of
from tournaments.presenters.standings import Place, read_standings
from tournaments.presenters.teams import TeamMatchRow, describe_team_matches
from tournaments.services.entrants import Entrant, entrants_by_id
from tournaments.services.organising import read_details
from tournaments.standings import Outcome, TieBreak

_STATUSES = ["unfinished", "played", "forfeited"]
_OUTCOMES = [each.value for each in Outcome]
_TIE_BREAKS = [each.value for each in TieBreak]


class PointsField(serializers.FloatField):
    """Takes hundredths."""

    def to_representation(self, value: float) -> Any:
        return value / 100


class SideSerializer(PlayerSerializer):
    """A player or, where teams play, a team."""

    is_visitor = serializers.BooleanField(required=False)
    is_team = serializers.BooleanField(required=False, help_text="Given only for a team.")

    class Meta(PlayerSerializer.Meta):
        fields = [*PlayerSerializer.Meta.fields, "is_team"]


class BoardSerializer(serializers.Serializer[Any]):
    board = TypedField(DuplicateBoard)


class TournamentSerializer(serializers.ModelSerializer[Tournament]):
    name = serializers.CharField(source="title")
    round = serializers.IntegerField(help_text="How many rounds have been published.")

    class Meta:
        model = Tournament
        fields = ["id", "slug", "name", "status", "format", "venue", "rule_set", "date", "players", "round"]


class EntrantSerializer(serializers.Serializer[Any]):
    player = SideSerializer()
    status = serializers.ChoiceField(["in", "waiting", "withdrawn"])
    checked_in = serializers.BooleanField()
    byes = serializers.ListField(child=serializers.IntegerField(), help_text="Rounds asked off.")


class TournamentDetailSerializer(serializers.Serializer[Any]):
    """Adds what only the tournament's state knows to `TournamentSerializer`'s fields."""

    rounds = serializers.IntegerField(help_text="How many it will take, as far as can be told now.")
    current_round = serializers.IntegerField(
        allow_null=True,
        help_text="The earliest with a match to play, such as a replay; else the latest.",
    )
    has_rounds = serializers.BooleanField(
        source="t.plan.has_rounds", help_text="Without them, each match is listed as a round of its own."
    )
    team_boards = serializers.IntegerField(source="t.plan.team_boards", help_text="0 unless teams play.")
    description = serializers.CharField(help_text="In Markdown.")
    place = serializers.CharField()
    fee = serializers.CharField()
    ended_early = serializers.BooleanField(source="t.ended_early")
    notes = serializers.ListField(
        child=serializers.CharField(),
        help_text="Sentences to show with the standings, such as who is struck out.",
    )
    terms = TypedField(Terms, source="t.plan.terms")
    games = serializers.IntegerField(source="t.plan.games", help_text="In a match.")
    best_of = serializers.BooleanField(source="t.plan.best_of")
    rated = serializers.BooleanField(source="t.plan.rated")
    check_in = serializers.BooleanField(
        source="t.plan.check_in", help_text="Whether only those who check in are paired."
    )
    places_left = serializers.IntegerField(source="t.places_left", allow_null=True)
    tie_breaks = serializers.ListField(
        child=serializers.ChoiceField(_TIE_BREAKS), source="t.plan.stage.tie_breaks"
    )
    next_round_at = serializers.DateTimeField(allow_null=True)
    round_ends_at = serializers.DateTimeField(allow_null=True)
    your_entry = EntrantSerializer(allow_null=True, help_text="Or your team's.")

    def get_fields(self) -> dict[str, Any]:
        return {**TournamentSerializer().get_fields(), **super().get_fields()}


class ResultSerializer(serializers.Serializer[Any]):
    """How a match stands, in a round, at the desk and in a league."""

    players = PlayerSerializer(many=True)
    status = serializers.ChoiceField(_STATUSES)
    winner = serializers.CharField(allow_null=True, help_text="A player's id.")
    score = serializers.ListField(
        child=serializers.IntegerField(),
        allow_null=True,
        help_text="One game's totals; or games won, in a longer match or a game won from behind.",
    )
    games = serializers.ListField(child=serializers.CharField())


class RoundMatchSerializer(ResultSerializer):
    table = serializers.IntegerField()
    paper = serializers.BooleanField()
    stage = serializers.CharField(help_text="Its name in a bracket, such as “Final”; else empty.")
    note = serializers.CharField(help_text="Who forfeited, a ruling, or that it is struck out; else empty.")
    board = serializers.IntegerField(allow_null=True, help_text="In a team match.")


class TeamBoardSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField()
    table = serializers.IntegerField(help_text="Its match is the round's at this table, unless it is empty.")
    players = serializers.ListField(
        child=serializers.CharField(allow_null=True),
        help_text="Ids in the order of the teams; null for nobody.",
    )
    decider = serializers.BooleanField()


class TeamMatchSerializer(serializers.Serializer[Any]):
    table = serializers.IntegerField(help_text="That of board 1.")
    teams = SideSerializer(many=True)
    status = serializers.ChoiceField(_STATUSES)
    winner = serializers.CharField(allow_null=True, help_text="A team's id.")
    board_points = serializers.ListField(child=PointsField(), allow_null=True)
    stage = serializers.CharField()
    note = serializers.CharField()
    boards = TeamBoardSerializer(many=True)


class SitOutSerializer(serializers.Serializer[Any]):
    player = SideSerializer()
    reason = serializers.ChoiceField(get_args(SitOut))


class RoundSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField()
    published_at = serializers.DateTimeField()
    current = serializers.BooleanField(help_text="Whether it is the one to show now.")
    matches = RoundMatchSerializer(many=True, help_text="Between two players. Where teams play, the boards.")
    team_matches = TeamMatchSerializer(many=True)
    sit_outs = SitOutSerializer(many=True)


class TieBreakTermSerializer(serializers.Serializer[Any]):
    round = serializers.IntegerField()
    opponent = serializers.CharField(allow_null=True, help_text="A player's id.")
    outcome = serializers.ChoiceField(_OUTCOMES)
    value = serializers.FloatField()
    cut = serializers.BooleanField(help_text="Whether it is left out of the sum.")


class TieBreakSerializer(serializers.Serializer[Any]):
    name = serializers.ChoiceField(_TIE_BREAKS)
    value = serializers.FloatField()
    terms = TieBreakTermSerializer(many=True)


class PlaceSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField()
    player = SideSerializer()
    points = PointsField(source="row.points")
    games = serializers.IntegerField(source="row.games", help_text="Matches that have a result.")
    group = serializers.CharField(
        allow_null=True, help_text="Its name. `rank` is within it until a knockout ends."
    )
    board_points = PointsField(source="row.board_points", allow_null=True, help_text="A team's.")
    average = serializers.FloatField(source="row.average", allow_null=True, help_text="Where it ranks.")
    withdrawn = serializers.BooleanField()
    tie_breaks = TieBreakSerializer(many=True)

    def to_representation(self, place: Place) -> dict[str, Any]:
        figures = [{"name": key, **vars(figure)} for key, figure in place.row.tie_breaks.items()]
        numbers = {"rank": place.rank, "group": place.group_name or None, "tie_breaks": figures}
        return super().to_representation(vars(place) | numbers)


class GroupSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    standings = PlaceSerializer(many=True)
    through = serializers.ListField(
        child=serializers.CharField(), help_text="The ids of those who went through, or would as it stands."
    )


class OpenMatchSerializer(serializers.ModelSerializer[OpenMatch]):
    tournament = serializers.CharField(source="tournament.slug")
    players = PlayerSerializer(many=True)
    game = serializers.CharField(source="game_id", allow_null=True)

    class Meta:
        model = OpenMatch
        fields = ["tournament", "round", "table", "players", "game"]


def describe_tournament(row: Tournament, t: TournamentState, reader: Player | None) -> dict[str, Any]:
    players = entrants_by_id(t)
    own = t.entries.get(t.entrant_of(reader.id)) if reader else None
    return {
        **{field.name: getattr(row, field.name) for field in Tournament._meta.fields},
        **read_details(t),
        "t": t,
        "current_round": row.round or None,
        "rounds": count_rounds(t),
        "notes": read_standings(t, players).notes if t.rounds else [],
        "next_round_at": schedule.next_round_at(t),
        "round_ends_at": schedule.round_ends_at(t),
        "your_entry": describe_entry(own, players[own.player]) if own else None,
    }


def describe_entry(entry: Entry, player: Entrant) -> dict[str, Any]:
    checked_in, byes = entry.seating.checked_in, sorted(entry.byes)
    return {"player": player, "status": entry.status, "checked_in": checked_in, "byes": byes}


def describe_round(t: TournamentState, each: Round, players: Entrants, texts: Texts) -> dict[str, Any]:
    return {
        "number": each.number,
        "published_at": each.published_at,
        "current": each is t.current_round,
        "matches": [describe_match(row) for row in list_pairings(t, each.matches.values(), players, texts)],
        "team_matches": [
            describe_team_match(t, row)
            for row in describe_team_matches(t, each.team_matches.values(), players, texts)
        ],
        "sit_outs": describe_sit_outs(each.sheet, players),
    }


def describe_match(row: MatchRow) -> dict[str, Any]:
    where = {
        "table": row.number,
        "paper": row.match.paper,
        "stage": row.stage,
        "board": row.match.board or None,
    }
    return where | {"players": row.players, "note": row.note} | describe_result(row.t, row.match)


def describe_team_match(t: TournamentState, row: TeamMatchRow) -> dict[str, Any]:
    result = t.result_of(row.meeting)
    return {
        "table": row.meeting.table,
        "teams": [row.first, row.second],
        "status": _name_status(result),
        "winner": t.winner_of(row.meeting),
        "board_points": result and result.boards,
        "stage": row.stage,
        "note": row.note,
        "boards": [
            vars(board) | {"players": [each and each.id for each in (board.first, board.second)]}
            for board in row.boards
        ],
    }


def _name_status(result: MatchResult | None) -> str:
    return "unfinished" if result is None else "played" if result.played else "forfeited"


def describe_sit_outs(sheet: Sheet, players: Entrants) -> list[dict[str, Any]]:
    return [{"player": players[one], "reason": why} for one, why in sheet.sit_outs.items()]


def describe_result(t: TournamentState, match: Match | None) -> dict[str, Any]:
    """Describe how a match stands. A league's fixture has none if its round was taken back."""
    if match is None:
        return {"status": "unfinished", "winner": None, "score": None, "games": []}
    return {
        "status": _name_status(t.result_of(match)),
        "winner": t.winner_of(match),
        "score": score_of(t, match),
        "games": [game.id for game in match.games],
    }
