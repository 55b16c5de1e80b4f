"""A tournament as the API gives it. Points are whole points, not the hundredths that the log holds."""

from collections.abc import Mapping
from typing import Any, get_args

from rest_framework import serializers

from accounts.models import Player
from accounts.players.api import PlayerSerializer
from games.domain.terms import Terms
from piquet_site.core.api.schema import TypedField
from tournaments.domain import schedule
from tournaments.domain.draw import count_rounds
from tournaments.domain.events import Sheet, SitOut
from tournaments.domain.matches import Match
from tournaments.domain.state import Entry, Round, TournamentState
from tournaments.models import OpenMatch, Tournament
from tournaments.presenters.boards import DuplicateBoard
from tournaments.presenters.pairings import MatchRow, list_pairings
from tournaments.presenters.scores import score_of
from tournaments.presenters.standings import Place, read_standings
from tournaments.standings import Outcome, TieBreak

_OUTCOMES = [each.value for each in Outcome]
_TIE_BREAKS = [each.value for each in TieBreak]


class BoardSerializer(serializers.Serializer[Any]):
    board = TypedField(DuplicateBoard)


class TournamentSerializer(serializers.ModelSerializer[Tournament]):
    name = serializers.CharField(source="title")
    round = serializers.IntegerField(help_text="How many rounds have been published.")

    class Meta:
        model = Tournament
        fields = ["slug", "name", "status", "format", "venue", "rule_set", "date", "players", "round"]


class EntrantSerializer(serializers.Serializer[Any]):
    player = PlayerSerializer()
    status = serializers.ChoiceField(["in", "waiting", "withdrawn"])
    checked_in = serializers.BooleanField()
    byes = serializers.ListField(child=serializers.IntegerField(), help_text="Rounds asked off.")


class TournamentDetailSerializer(serializers.Serializer[Any]):
    """Adds what only the tournament's state knows to `TournamentSerializer`'s fields."""

    rounds = serializers.IntegerField(help_text="How many it will take, as far as can be told now.")
    current_round = serializers.IntegerField(
        source="t.current_round.number",
        allow_null=True,
        help_text="The earliest with a match to play, such as a replay; else the latest.",
    )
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
    your_entry = EntrantSerializer(allow_null=True)

    def get_fields(self) -> dict[str, Any]:
        return {**TournamentSerializer().get_fields(), **super().get_fields()}


class ResultSerializer(serializers.Serializer[Any]):
    """How a match stands, in a round, at the desk and in a league."""

    players = PlayerSerializer(many=True)
    status = serializers.ChoiceField(["unfinished", "played", "forfeited"])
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


class SitOutSerializer(serializers.Serializer[Any]):
    player = PlayerSerializer()
    reason = serializers.ChoiceField(get_args(SitOut))


class RoundSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField()
    published_at = serializers.DateTimeField()
    current = serializers.BooleanField(help_text="Whether it is the one to show now.")
    matches = RoundMatchSerializer(many=True)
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
    player = PlayerSerializer()
    points = serializers.FloatField()
    withdrawn = serializers.BooleanField()
    tie_breaks = TieBreakSerializer(many=True)

    def to_representation(self, place: Place) -> dict[str, Any]:
        figures = [{"name": key, **vars(figure)} for key, figure in place.row.tie_breaks.items()]
        numbers = {"rank": place.rank, "points": place.row.points / 100, "tie_breaks": figures}
        return super().to_representation(vars(place) | numbers)


class OpenMatchSerializer(serializers.ModelSerializer[OpenMatch]):
    tournament = serializers.CharField(source="tournament.slug")
    players = PlayerSerializer(many=True)
    game = serializers.CharField(source="game_id", allow_null=True)

    class Meta:
        model = OpenMatch
        fields = ["tournament", "round", "table", "players", "game"]


def describe_tournament(row: Tournament, t: TournamentState, reader: Player | None) -> dict[str, Any]:
    own = t.entries.get(reader.id) if reader else None
    return {
        **{field.name: getattr(row, field.name) for field in Tournament._meta.fields},
        "t": t,
        "rounds": count_rounds(t),
        "notes": read_standings(t).notes if t.rounds else [],
        "next_round_at": schedule.next_round_at(t),
        "round_ends_at": schedule.round_ends_at(t),
        "your_entry": describe_entry(own, reader) if own and reader else None,
    }


def describe_entry(entry: Entry, player: Player) -> dict[str, Any]:
    checked_in, byes = entry.seating.checked_in, sorted(entry.byes)
    return {"player": player, "status": entry.status, "checked_in": checked_in, "byes": byes}


def describe_round(t: TournamentState, each: Round, players: Mapping[str, Player]) -> dict[str, Any]:
    return {
        "number": each.number,
        "published_at": each.published_at,
        "current": each is t.current_round,
        "matches": [describe_match(row) for row in list_pairings(t, each.matches.values(), players)],
        "sit_outs": describe_sit_outs(each.sheet, players),
    }


def describe_match(row: MatchRow) -> dict[str, Any]:
    where = {"table": row.number, "paper": row.match.paper, "stage": row.stage}
    return where | {"players": row.players, "note": row.note} | describe_result(row.t, row.match)


def describe_sit_outs(sheet: Sheet, players: Mapping[str, Player]) -> list[dict[str, Any]]:
    return [{"player": players[one], "reason": why} for one, why in sheet.sit_outs.items()]


def describe_result(t: TournamentState, match: Match | None) -> dict[str, Any]:
    """Describe how a match stands. A league's fixture has none if its round was taken back."""
    if match is None:
        return {"status": "unfinished", "winner": None, "score": None, "games": []}
    result = t.result_of(match)
    return {
        "status": "unfinished" if result is None else "played" if result.played else "forfeited",
        "winner": t.winner_of(match),
        "score": score_of(t, match),
        "games": [game.id for game in match.games],
    }
