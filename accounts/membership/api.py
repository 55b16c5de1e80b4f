"""The organiser's API for players, claims and links."""

from inspect import getdoc
from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.codes.services import codes_of
from accounts.links.actions import InviteEverybody, MakeLink
from accounts.players.actions import AddPlayer, ChangePlayer
from accounts.players.editing import EDITED_FIELDS, list_namesakes, read_record
from accounts.players.models import Player
from accounts.players.register import GROUPS, list_records
from accounts.signin.access import IsOrganiser, signed_in
from accounts.signin.models import User
from piquet_site.core.actions import Action
from piquet_site.core.api.parsing import parse
from piquet_site.core.edits import digest_values

from .actions import SettleClaim
from .models import Claim


class LoginSerializer(serializers.ModelSerializer[User]):
    class Meta:
        model = User
        fields = ["username", "role", "last_login"]


class PlayerRecordSerializer(serializers.ModelSerializer[Player]):
    tags = serializers.ListField(child=serializers.CharField())
    columns = serializers.DictField(child=serializers.CharField())
    login = LoginSerializer(source="user", allow_null=True)
    seen = serializers.SerializerMethodField()

    class Meta:
        model = Player
        fields = ["id", *EDITED_FIELDS, "status", "merged_into", "login", "seen"]

    def get_seen(self, player: Player) -> str:
        return digest_values(read_record(player))


class ManagedPlayerSerializer(PlayerRecordSerializer):
    code = serializers.SerializerMethodField(help_text="The personal code of an active player.")
    namesakes = serializers.SerializerMethodField(help_text="The ids of other records with this name.")

    class Meta(PlayerRecordSerializer.Meta):
        fields = [*PlayerRecordSerializer.Meta.fields, "code", "namesakes"]

    def get_namesakes(self, player: Player) -> list[str]:
        return list_namesakes(player)

    def get_code(self, player: Player) -> str | None:
        return codes_of([player]).get(player.id) if player.is_active else None


class GroupSerializer(serializers.Serializer[Any]):
    group = serializers.ChoiceField(list(GROUPS), default="all")


class ClaimSerializer(serializers.ModelSerializer[Claim]):
    class Meta:
        model = Claim
        fields = ["id", "record", "claimant"]


class OneTimeLinkSerializer(serializers.Serializer[Any]):
    url = serializers.CharField()


class InvitationSerializer(OneTimeLinkSerializer):
    """Has one of: the link to hand over, the address that it was mailed to, or why none was made."""

    player = serializers.CharField(source="player.id")
    mailed_to = serializers.CharField()
    refusal = serializers.CharField()


class OrganiserView(APIView):
    permission_classes = [IsOrganiser]


def _find(player_id: str) -> Player:
    return get_object_or_404(Player.objects.people().select_related("user"), id=player_id)


def _show(player_id: str, status: int = 200) -> Response:
    return Response(ManagedPlayerSerializer(_find(player_id)).data, status=status)


class Records(OrganiserView, generics.ListAPIView[Player]):
    queryset = Player.objects.none()
    serializer_class = PlayerRecordSerializer

    def get_queryset(self) -> QuerySet[Player]:
        return list_records(parse(GroupSerializer, self.request.GET.dict())["group"])

    @extend_schema(parameters=[GroupSerializer])
    def get(self, request: Request) -> Response:
        """The club's records, with their logins and private details. For organisers, as is all below it."""
        return self.list(request)

    @extend_schema(request=AddPlayer, responses={201: ManagedPlayerSerializer})
    def post(self, request: Request) -> Response:
        """Add a player."""
        return _show(AddPlayer(data=request.data).run_for(request, signed_in(request)), 201)


class OneRecord(OrganiserView):
    @extend_schema(responses=ManagedPlayerSerializer)
    def get(self, request: Request, player_id: str) -> Response:
        """One record, with its personal code."""
        return _show(player_id)

    @extend_schema(request=ChangePlayer, responses=ManagedPlayerSerializer)
    def patch(self, request: Request, player_id: str) -> Response:
        """Change a record."""
        ChangePlayer(data=request.data).run_for(request, signed_in(request), _find(player_id))
        return _show(player_id)


def view_for(action: type[Action]) -> type[OrganiserView]:
    class PlayerActionView(OrganiserView):
        @extend_schema(request=action, responses=ManagedPlayerSerializer, description=getdoc(action))
        def post(self, request: Request, player_id: str) -> Response:
            action(data=request.data).run_for(request, signed_in(request), _find(player_id))
            return _show(player_id)

    return PlayerActionView


class Claims(OrganiserView, generics.ListAPIView[Claim]):
    """Members' claims to records without a login, which wait for an organiser."""

    queryset = Claim.objects.all()
    serializer_class = ClaimSerializer


class ClaimSettling(OrganiserView):
    @extend_schema(request=SettleClaim, responses={204: None}, description=getdoc(SettleClaim))
    def post(self, request: Request, claim_id: int) -> Response:
        SettleClaim(data=request.data).run_for(request, signed_in(request), claim_id)
        return Response(status=204)


class Link(OrganiserView):
    @extend_schema(request=MakeLink, responses={201: OneTimeLinkSerializer})
    def post(self, request: Request, player_id: str | None = None) -> Response:
        """Make a one-time link: for a player, to make a login or set its password; for nobody, to join."""
        player = _find(player_id) if player_id else None
        return Response(MakeLink(data=request.data).run_for(request, signed_in(request), player), status=201)


class Everybody(OrganiserView):
    @extend_schema(request=InviteEverybody, responses={201: InvitationSerializer(many=True)})
    def post(self, request: Request) -> Response:
        """Make a link for every member without a login."""
        made = InviteEverybody(data=request.data).run_for(request, signed_in(request))
        return Response(InvitationSerializer(made, many=True).data, status=201)
