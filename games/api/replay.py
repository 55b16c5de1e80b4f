"""Looking back at a game: its replay and its review."""

from typing import Any, get_args

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.signin.access import signed_in, visitor
from games.domain.replay import Angle
from games.presenters.disputes import RulingView, read_rulings
from games.presenters.replay import Entry, Frame, Viewer
from games.presenters.review import BestPlay, Review, find_best_play, read_review
from games.services.replay_access import load_whole
from games.services.review import request_review
from piquet_site.core.api.parsing import parse
from piquet_site.core.api.schema import TypedField


class AngleSerializer(serializers.Serializer[Any]):
    seat = serializers.ChoiceField(get_args(Angle), default="all")


class ReplaySerializer(serializers.Serializer[Any]):
    events = TypedField(list[Entry])
    rulings = TypedField(list[RulingView])


class FrameAnswerSerializer(serializers.Serializer[Any]):
    frame = TypedField(Frame)


class ReviewAnswerSerializer(serializers.Serializer[Any]):
    review = TypedField(Review)


class BestPlayAnswerSerializer(serializers.Serializer[Any]):
    best_play = TypedField(BestPlay)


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


class ReviewView(APIView):
    @extend_schema(responses=ReviewAnswerSerializer)
    def get(self, request: Request, game_id: str) -> Response:
        """What each discard and card of a finished game cost, as far as it has been worked out."""
        review = read_review(load_whole(game_id, visitor(request)))
        return Response(ReviewAnswerSerializer({"review": review}).data)

    @extend_schema(request=None, responses={status.HTTP_202_ACCEPTED: ReviewAnswerSerializer})
    def post(self, request: Request, game_id: str) -> Response:
        """Ask for a review. It takes some seconds a deal: read it until its `status` is `ready`."""
        request_review(game_id, signed_in(request))
        return Response(self.get(request, game_id).data, status.HTTP_202_ACCEPTED)


class BestPlayView(APIView):
    @extend_schema(responses=BestPlayAnswerSerializer)
    def get(self, request: Request, game_id: str, number: int) -> Response:
        """For a director who may see the cards: how the deal ends with best play from the disputed move."""
        found = find_best_play(game_id, number, signed_in(request))
        return Response(BestPlayAnswerSerializer({"best_play": found}).data)
