from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.signin.access import signed_in
from games import engine
from games.api.play import TableSerializer
from games.services.seats import load_for, view_for
from piquet_site.core.api.schema import TypedField

from . import actions, drills, weekly
from .presenters import Marking, SharedAnswer, present_deal, present_drill

_MOST_LISTED = 20


class DrillSerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    position = TypedField(engine.View, help_text="The position as you knew it.")
    streak = serializers.IntegerField(help_text="How many times running you have been right.")
    returns_at = serializers.DateTimeField(allow_null=True, help_text="Null if it is new or learnt.")
    marking = TypedField(Marking | None, help_text="Null while it waits for an answer.")


class DealOfTheWeekSerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    week = serializers.DateField(help_text="Its Monday.")
    position = TypedField(engine.View)
    answered = serializers.IntegerField(help_text="How many members have answered.")
    marking = TypedField(Marking | None, help_text="Null until you have answered.")
    answers = TypedField(list[SharedAnswer] | None, help_text="Best first. Null until you have answered.")


class _MembersView(APIView):
    permission_classes = [IsAuthenticated]


class DrillListView(_MembersView):
    @extend_schema(responses=DrillSerializer(many=True), operation_id="me_drills_list")
    def get(self, request: Request) -> Response:
        """The first twenty of your drills that are due."""
        due = drills.select_due(drills.list_drills(signed_in(request).player))[:_MOST_LISTED]
        return Response(DrillSerializer([present_drill(drill) for drill in due], many=True).data)


class DrillDetailView(_MembersView):
    @extend_schema(responses=DrillSerializer)
    def get(self, request: Request, puzzle_id: str) -> Response:
        drill = drills.find_drill(puzzle_id, signed_in(request).player)
        return Response(DrillSerializer(present_drill(drill)).data)

    @extend_schema(request=actions.AnswerDrill, responses=DrillSerializer)
    def post(self, request: Request, puzzle_id: str) -> Response:
        """Answer a drill. It is safe to repeat."""
        actions.AnswerDrill(data=request.data).run_for(request, puzzle_id, signed_in(request).player)
        return self.get(request, puzzle_id)


class DealListView(_MembersView):
    @extend_schema(responses=DealOfTheWeekSerializer(many=True), operation_id="deals_of_the_week_list")
    def get(self, request: Request) -> Response:
        """The last twenty deals of the week, newest first."""
        deals = [present_deal(deal, signed_in(request).player) for deal in weekly.list_deals()[:_MOST_LISTED]]
        return Response(DealOfTheWeekSerializer(deals, many=True).data)


class DealDetailView(_MembersView):
    @extend_schema(responses=DealOfTheWeekSerializer)
    def get(self, request: Request, puzzle_id: str) -> Response:
        deal = present_deal(weekly.find_deal(puzzle_id), signed_in(request).player)
        return Response(DealOfTheWeekSerializer(deal).data)

    @extend_schema(request=actions.AnswerDealOfTheWeek, responses=DealOfTheWeekSerializer)
    def post(self, request: Request, puzzle_id: str) -> Response:
        """Answer, once. Members who have answered see your name beside it. It is safe to repeat."""
        actions.AnswerDealOfTheWeek(data=request.data).run_for(request, puzzle_id, signed_in(request).player)
        return self.get(request, puzzle_id)


class PracticeView(_MembersView):
    @extend_schema(request=actions.StartPractice, responses={201: TableSerializer})
    def post(self, request: Request, game_id: str) -> Response:
        """Play a finished deal on from one of its decisions, against the expert. Gives the new game's view."""
        user = signed_in(request)
        game = load_for(actions.StartPractice(data=request.data).run_for(request, game_id, user), user)
        return Response(TableSerializer({"view": view_for(game, user)}).data, status.HTTP_201_CREATED)
