from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.players.api import PlayerViewSet
from accounts.players.services import records_of
from games.presenters.skill import PlayerSkill, read_skill
from piquet_site.core.api.schema import TypedField


class SkillAnswerSerializer(serializers.Serializer[Any]):
    skill = TypedField(PlayerSkill)


class SkillView(APIView):
    @extend_schema(responses=SkillAnswerSerializer)
    def get(self, request: Request, player_id: str) -> Response:
        """What came from the cards and what from play, over a player's reviewed online games against people."""
        player = get_object_or_404(PlayerViewSet.queryset, id=player_id)
        return Response(SkillAnswerSerializer({"skill": read_skill(records_of(player))}).data)
