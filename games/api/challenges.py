from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import permissions, serializers, status, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.models import Player
from accounts.players.api import PlayerSerializer
from accounts.signin.access import signed_in
from games.bots import BOTS
from games.domain.terms import Terms
from games.models import Challenge
from games.services import challenges
from piquet_site.core.api.parsing import IdField, parse
from piquet_site.core.api.schema import TypedField

from .terms import TermsSerializer


class ChallengeSerializer(serializers.ModelSerializer[Challenge]):
    challenger = PlayerSerializer(read_only=True)
    opponent = PlayerSerializer(read_only=True)
    terms = TypedField(Terms)
    status = serializers.CharField(read_only=True, help_text="`open`, `accepted`, `declined` or `withdrawn`.")

    class Meta:
        model = Challenge
        fields = [
            "id",
            "challenger",
            "opponent",
            "terms",
            "rated",
            "status",
            "game_id",
            "rematch_of",
            "created_at",
        ]


class NewChallengeSerializer(serializers.Serializer[Any]):
    opponent = serializers.PrimaryKeyRelatedField(
        queryset=Player.objects.all(),
        pk_field=IdField(),
        required=False,
        help_text="A player's id. Leave it out to play the computer.",
    )
    computer = serializers.ChoiceField(
        list(BOTS),
        default=challenges.USUAL_COMPUTER,
        help_text="Which computer player, if there is no `opponent`.",
    )
    terms = TermsSerializer(required=False)
    rated = serializers.BooleanField(default=False)


def _answer(offer: Challenge) -> Response:
    return Response(ChallengeSerializer(offer).data)


class ChallengeViewSet(viewsets.ReadOnlyModelViewSet[Challenge]):
    """Challenges from you and to you, newest first. An accepted one names its game."""

    queryset = Challenge.objects.none()
    serializer_class = ChallengeSerializer
    permission_classes = [permissions.IsAuthenticated]
    filterset_fields = ["status"]
    lookup_url_kwarg = "challenge_id"
    lookup_value_converter = "slug"

    def get_queryset(self) -> QuerySet[Challenge]:
        if getattr(self, "swagger_fake_view", False):
            return super().get_queryset()
        return Challenge.objects.of(signed_in(self.request).player_id)

    @extend_schema(request=NewChallengeSerializer, responses={201: ChallengeSerializer})
    def create(self, request: Request) -> Response:
        """Offer a game. The computer accepts at once."""
        asked = parse(NewChallengeSerializer, request.data)
        opponent = asked.get("opponent") or challenges.find_computer(asked["computer"])
        offer = challenges.challenge(
            signed_in(request).player, opponent, asked.get("terms", Terms()), rated=asked["rated"]
        )
        return Response(ChallengeSerializer(offer).data, status.HTTP_201_CREATED)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def accept(self, request: Request, challenge_id: str) -> Response:
        return _answer(challenges.accept(challenge_id, signed_in(request).player_id))

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def decline(self, request: Request, challenge_id: str) -> Response:
        return _answer(challenges.decline(challenge_id, signed_in(request).player_id))

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def withdraw(self, request: Request, challenge_id: str) -> Response:
        return _answer(challenges.withdraw(challenge_id, signed_in(request).player_id))


class RematchView(APIView):
    permission_classes = [permissions.IsAuthenticated]

    @extend_schema(request=None, responses=ChallengeSerializer)
    def post(self, request: Request, game_id: str) -> Response:
        """Offer a finished casual game again, or accept your opponent's offer."""
        return _answer(challenges.rematch(game_id, signed_in(request).player))


class LeaveView(APIView):
    permission_classes = [permissions.IsAuthenticated]

    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, game_id: str) -> Response:
        """Call off a casual game that has not begun."""
        challenges.leave_table(game_id, signed_in(request).player_id)
        return Response(status=status.HTTP_204_NO_CONTENT)
