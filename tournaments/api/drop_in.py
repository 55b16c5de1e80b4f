"""A drop-in's queue, and what its players do for themselves."""

from inspect import getdoc
from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import permissions, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.players.api import PlayerSerializer
from accounts.signin.access import signed_in, visitor
from piquet_site.core.errors import NotFound
from tournaments.actions import OwnAction
from tournaments.domain.drop_in import is_open
from tournaments.presenters.evening import Evening
from tournaments.presenters.participation import Participation
from tournaments.services.entrants import entrants_by_id
from tournaments.services.queries import find_tournament

from .serializers import RoundMatchSerializer, describe_match


class WaiterSerializer(serializers.Serializer[Any]):
    player = PlayerSerializer()
    since = serializers.DateTimeField()


class OwnEveningSerializer(serializers.Serializer[Any]):
    status = serializers.CharField(help_text="That of your entry: in, waiting or withdrawn.")
    paused = serializers.BooleanField(source="attendance.paused")
    asked = serializers.CharField(source="attendance.wants", help_text="The id of whom you asked; or empty.")
    asked_by = serializers.ListField(child=serializers.CharField(), source="askers")


class EveningSerializer(serializers.Serializer[Any]):
    open = serializers.BooleanField(help_text="Whether matches may begin.")
    playing = RoundMatchSerializer(many=True, help_text="With any recorded games that are not yet confirmed.")
    free = WaiterSerializer(many=True, help_text="The longest wait first.")
    away = PlayerSerializer(many=True, help_text="Free, but online with the event's page closed.")
    paused = PlayerSerializer(many=True)
    you = OwnEveningSerializer(allow_null=True)


def _show(request: Request, slug: str) -> Response:
    t, user = find_tournament(slug)[1], visitor(request)
    if not t.plan.stage.pairs_free_players:
        raise NotFound("no-queue", _("This event does not pair whoever is free."))
    evening, part = Evening(t, entrants_by_id(t)), Participation(t, user.player_id if user else "")
    described = {
        "open": is_open(t),
        "playing": [describe_match(row) for row in evening.playing],
        "free": evening.waiting,
        "away": evening.away,
        "paused": evening.paused,
        "you": part if part.entry else None,
    }
    return Response(EveningSerializer(described).data)


class Queue(APIView):
    @extend_schema(responses=EveningSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """Who plays, waits and pauses at a drop-in. Online, you are paired only while you follow its live topic."""
        return _show(request, slug)


def view_for(action: type[OwnAction]) -> type[APIView]:
    class ActionView(APIView):
        permission_classes = [permissions.IsAuthenticated]

        @extend_schema(request=action, responses=EveningSerializer, description=getdoc(action))
        def post(self, request: Request, slug: str) -> Response:
            action(data=request.data).run_for(request, find_tournament(slug)[0].id, signed_in(request))
            return _show(request, slug)

    return ActionView
