from typing import Any

from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _
from drf_spectacular.utils import (
    PolymorphicProxySerializer,
    extend_schema,
    extend_schema_field,
    extend_schema_view,
)
from rest_framework import permissions, serializers, status, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.models import Player
from accounts.players.api import PlayerSerializer
from accounts.signin.access import signed_in
from accounts.talk.models import TEXT_LENGTH
from accounts.talk.silences import find_silenced
from games.bots import BOTS
from games.domain.terms import Terms
from games.models import Challenge
from games.services import challenges, play
from games.services.usual_terms import usual_terms
from piquet_site.core.api.parsing import IdField, parse
from piquet_site.core.api.schema import TypedField

from .terms import TermsSerializer


class ChallengeSerializer(serializers.ModelSerializer[Challenge]):
    challenger = PlayerSerializer(read_only=True)
    opponent = PlayerSerializer(read_only=True)
    open = serializers.SerializerMethodField()
    link = serializers.SerializerMethodField()
    note = serializers.SerializerMethodField()
    terms = TypedField(Terms)
    status = serializers.CharField(read_only=True, help_text="`open`, `accepted`, `declined` or `withdrawn`.")

    class Meta:
        model = Challenge
        fields = [
            "id",
            "challenger",
            "opponent",
            "open",
            "link",
            "note",
            "terms",
            "rated",
            "status",
            "game_id",
            "rematch_of",
            "created_at",
        ]

    def get_open(self, offer: Challenge) -> bool:
        """Whether it was offered to any member, in the lobby."""
        return offer.audience == Challenge.Audience.LOBBY

    def get_link(self, offer: Challenge) -> str:
        """The address of its page, to send to a friend."""
        return str(self.context["request"].build_absolute_uri(reverse("challenge", args=[offer.id])))

    def get_note(self, offer: Challenge) -> str:
        return "" if offer.challenger_id in self.context["silenced"] else offer.note


@extend_schema_field({"type": "null"})
class NullField(serializers.ReadOnlyField):
    pass


class OpenChallengeSerializer(ChallengeSerializer):
    """A challenge that nobody has taken yet."""

    opponent = NullField()  # type: ignore[assignment]


#: For the schema. A program that asks for no open challenge is never given one.
ANY_CHALLENGE = PolymorphicProxySerializer(
    "AnyChallenge", [ChallengeSerializer, OpenChallengeSerializer], None
)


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
    open = serializers.BooleanField(default=False, help_text="List it in the lobby, for any member to take.")
    by_link = serializers.BooleanField(default=False, help_text="For any member to whom you send its `link`.")
    note = serializers.CharField(max_length=TEXT_LENGTH, default="", allow_blank=True)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        named = ["opponent" in attrs or "computer" in self.initial_data, attrs["open"], attrs["by_link"]]
        if sum(named) > 1:
            raise serializers.ValidationError(_("Choose one of an opponent, `open` and `by_link`."))
        return attrs


class AcceptChallengeSerializer(serializers.Serializer[Any]):
    sit = serializers.BooleanField(
        default=None,
        allow_null=True,
        help_text="Whether to sit down too, and not by `ready/`, which takes your own randomness. "
        "By default you do, unless the challenge named you.",
    )


def context_for(request: Request) -> dict[str, Any]:
    return {"request": request, "silenced": find_silenced(signed_in(request).player_id)}


def answer_with(request: Request, offer: Challenge, code: int = status.HTTP_200_OK) -> Response:
    return Response(ChallengeSerializer(offer, context=context_for(request)).data, code)


@extend_schema_view(retrieve=extend_schema(responses=ANY_CHALLENGE))
class ChallengeViewSet(viewsets.ReadOnlyModelViewSet[Challenge]):
    """Challenges from you and to you, newest first. An accepted one names its game. Open ones are in `lobby/`."""

    queryset = Challenge.objects.none()
    serializer_class = ChallengeSerializer
    permission_classes = [permissions.IsAuthenticated]
    filterset_fields = ["status"]
    lookup_url_kwarg = "challenge_id"
    lookup_value_converter = "slug"

    def get_queryset(self) -> QuerySet[Challenge]:
        if getattr(self, "swagger_fake_view", False):
            return super().get_queryset()
        return challenges.list_challenges(signed_in(self.request).player_id)

    def get_object(self) -> Challenge:
        return challenges.find_challenge(self.kwargs["challenge_id"], signed_in(self.request).player_id)

    def get_serializer_context(self) -> dict[str, Any]:
        return {} if getattr(self, "swagger_fake_view", False) else context_for(self.request)

    @extend_schema(request=NewChallengeSerializer, responses={201: ANY_CHALLENGE})
    def create(self, request: Request) -> Response:
        """Offer a game. The computer accepts at once."""
        asked = parse(NewChallengeSerializer, request.data)
        player, terms = signed_in(request).player, asked.get("terms") or usual_terms()
        options = {"rated": asked["rated"], "note": asked["note"]}
        if asked["open"] or asked["by_link"]:
            audience = Challenge.Audience.LOBBY if asked["open"] else Challenge.Audience.LINK
            offer = challenges.offer_game(player, audience, terms, **options)
        else:
            opponent = asked.get("opponent") or challenges.find_computer(asked["computer"])
            offer = challenges.challenge(player, opponent, terms, **options)
        return answer_with(request, offer, status.HTTP_201_CREATED)

    @extend_schema(request=AcceptChallengeSerializer)
    @action(detail=True, methods=["post"])
    def accept(self, request: Request, challenge_id: str) -> Response:
        """Take a challenge."""
        asked, player_id = parse(AcceptChallengeSerializer, request.data), signed_in(request).player_id
        offer = challenges.accept(challenge_id, player_id)
        was_open = offer.audience != Challenge.Audience.MEMBER
        if was_open if asked["sit"] is None else asked["sit"]:
            play.say_ready(offer.game_id, player_id)
        return answer_with(request, offer)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def decline(self, request: Request, challenge_id: str) -> Response:
        return answer_with(request, challenges.decline(challenge_id, signed_in(request).player_id))

    @extend_schema(request=None, responses=ANY_CHALLENGE)
    @action(detail=True, methods=["post"])
    def withdraw(self, request: Request, challenge_id: str) -> Response:
        return answer_with(request, challenges.withdraw(challenge_id, signed_in(request).player_id))


class RematchView(APIView):
    permission_classes = [permissions.IsAuthenticated]

    @extend_schema(request=None, responses=ChallengeSerializer)
    def post(self, request: Request, game_id: str) -> Response:
        """Offer a finished casual game again, or accept your opponent's offer."""
        return answer_with(request, challenges.rematch(game_id, signed_in(request).player))


class LeaveView(APIView):
    permission_classes = [permissions.IsAuthenticated]

    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, game_id: str) -> Response:
        """Call off a casual game that has not begun."""
        challenges.leave_table(game_id, signed_in(request).player_id)
        return Response(status=status.HTTP_204_NO_CONTENT)
