"""Teams, their players' records, and what a captain does."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import permissions, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.players.api import PlayerSerializer
from accounts.signin.access import signed_in
from tournaments import actions
from tournaments.presenters.line_ups import read_line_up
from tournaments.presenters.participation import Participation
from tournaments.presenters.teams import read_individuals
from tournaments.services.entrants import entrants_by_id
from tournaments.services.queries import find_tournament

from .serializers import PointsField, SideSerializer
from .views import PartsList


class TeamSerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    name = serializers.CharField()
    squad = PlayerSerializer(many=True, help_text="In board order, with the substitutes last.")
    captain = serializers.CharField(allow_null=True, help_text="A player's id.")


class IndividualSerializer(serializers.Serializer[Any]):
    board = serializers.IntegerField(source="record.board", help_text="The one that they played most.")
    rank = serializers.IntegerField(source="record.rank", help_text="On that board.")
    player = PlayerSerializer()
    team = SideSerializer()
    games = serializers.IntegerField(source="record.games")
    points = PointsField(source="record.points")
    margin = serializers.IntegerField(source="record.margin")


class BoardChoiceSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField()
    player = serializers.CharField(source="chosen", help_text="An id; empty for nobody.")
    opponent = PlayerSerializer(allow_null=True)
    fixed = serializers.BooleanField(source="is_fixed")


class CaptainsChoicesSerializer(serializers.Serializer[Any]):
    team = SideSerializer()
    squad = PlayerSerializer(many=True)
    squad_seen = serializers.CharField(source="order_seen", help_text="The `seen` for `squad-order/`.")
    round = serializers.IntegerField(help_text="That of the team's match in hand; 0 if it has none.")
    boards = BoardChoiceSerializer(many=True)
    seen = serializers.CharField(source="boards_seen")


class Teams(PartsList):
    serializer_class = TeamSerializer

    def get(self, request: Request, slug: str) -> Response:
        """The teams and their squads."""
        t = find_tournament(slug)[1]
        players = entrants_by_id(t)
        return self.paged(
            [
                {
                    "id": key,
                    "name": players[key].name,
                    "squad": [players[each] for each in team.squad],
                    "captain": team.captain or None,
                }
                for key, team in t.teams.items()
            ]
        )


class Individuals(PartsList):
    serializer_class = IndividualSerializer

    def get(self, request: Request, slug: str) -> Response:
        """The teams' players who have a result, board by board."""
        t = find_tournament(slug)[1]
        return self.paged(read_individuals(t, entrants_by_id(t)))


class _Captains(APIView):
    permission_classes = [permissions.IsAuthenticated]

    def run(self, action: type[actions.OwnAction], slug: str) -> Response:
        request = self.request
        action(data=request.data).run_for(request, find_tournament(slug)[0].id, signed_in(request))
        return self.show(slug)

    def show(self, slug: str) -> Response:
        part = Participation(find_tournament(slug)[1], signed_in(self.request).player_id)
        return Response(CaptainsChoicesSerializer(read_line_up(part, entrants_by_id(part.t))).data)


class LineUp(_Captains):
    @extend_schema(responses=CaptainsChoicesSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """As a captain: your squad, and the boards of your team's match in hand."""
        return self.show(slug)

    @extend_schema(request=actions.LineUp, responses=CaptainsChoicesSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Say who plays on each board of a round. A board that has begun cannot change."""
        return self.run(actions.LineUp, slug)


class SquadOrder(_Captains):
    @extend_schema(request=actions.OrderSquad, responses=CaptainsChoicesSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Put your squad in the order in which it lines up for rounds that are not yet paired."""
        return self.run(actions.OrderSquad, slug)
