from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.signin.access import signed_in, visitor
from games.presenters.review import BestPlay, Review, find_best_play, read_review
from games.services.replay_access import load_whole
from games.services.review import request_review
from piquet_site.core.api.schema import TypedField


class ReviewAnswerSerializer(serializers.Serializer[Any]):
    review = TypedField(Review)


class BestPlayAnswerSerializer(serializers.Serializer[Any]):
    best_play = TypedField(BestPlay)


class ReviewView(APIView):
    @extend_schema(responses=ReviewAnswerSerializer)
    def get(self, request: Request, game_id: str) -> Response:
        """What each discard and card of a finished game cost, as far as it has been worked out."""
        return Response(self._review(game_id))

    @extend_schema(request=None, responses={status.HTTP_202_ACCEPTED: ReviewAnswerSerializer})
    def post(self, request: Request, game_id: str) -> Response:
        """Ask for a review. It takes some seconds a deal: read it until its `status` is `ready`."""
        request_review(game_id, signed_in(request))
        return Response(self._review(game_id), status.HTTP_202_ACCEPTED)

    def _review(self, game_id: str) -> dict[str, Any]:
        return ReviewAnswerSerializer(
            {"review": read_review(load_whole(game_id, visitor(self.request)))}
        ).data


class BestPlayView(APIView):
    @extend_schema(responses=BestPlayAnswerSerializer)
    def get(self, request: Request, game_id: str, number: int) -> Response:
        """For a director who may see the cards: how the deal ends with best play from the disputed move."""
        found = find_best_play(game_id, number, signed_in(request))
        return Response(BestPlayAnswerSerializer({"best_play": found}).data)
