from typing import Any, get_args

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.signin.access import visitor
from games.domain.replay import Angle
from games.presenters.disputes import RulingView, read_rulings
from games.presenters.replay import Entry, Frame, Viewer
from piquet_site.core.api.parsing import parse
from piquet_site.core.api.schema import TypedField


class AngleSerializer(serializers.Serializer[Any]):
    seat = serializers.ChoiceField(get_args(Angle), default="all")


class ReplaySerializer(serializers.Serializer[Any]):
    events = TypedField(list[Entry])
    rulings = TypedField(list[RulingView])


class FrameAnswerSerializer(serializers.Serializer[Any]):
    frame = TypedField(Frame)


class ReplayView(APIView):
    @extend_schema(parameters=[AngleSerializer], responses=ReplaySerializer)
    def get(self, request: Request, game_id: str) -> Response:
        """Every event of a finished game. A director may also read a running one."""
        viewer = Viewer(game_id, visitor(request))
        angle = parse(AngleSerializer, request.query_params)["seat"]
        events = [viewer.entry(step, angle) for step in viewer.steps]
        return Response(ReplaySerializer({"events": events, "rulings": read_rulings(viewer.game)}).data)


class FrameView(APIView):
    @extend_schema(
        operation_id="games_replay_frame", parameters=[AngleSerializer], responses=FrameAnswerSerializer
    )
    def get(self, request: Request, game_id: str, sequence: int) -> Response:
        """The table and the score just after one event."""
        angle = parse(AngleSerializer, request.query_params)["seat"]
        frame = Viewer(game_id, visitor(request)).frame(sequence, angle)
        return Response(FrameAnswerSerializer({"frame": frame}).data)
