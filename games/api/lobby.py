from dataclasses import replace
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import permissions, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.players.api import PlayerSerializer
from accounts.signin.access import signed_in
from accounts.talk.silences import find_blocked
from games.actions.lobby import PlayPreset, SetPresence
from games.services import challenges, lobby, play

from .challenges import ANY_CHALLENGE, OpenChallengeSerializer, answer_with, context_for
from .play import GameSerializer


class LobbySerializer(serializers.Serializer[Any]):
    online = PlayerSerializer(many=True, help_text=f"The first {lobby.MOST_LISTED}, by name.")
    online_count = serializers.IntegerField()
    challenges = OpenChallengeSerializer(many=True)
    games = GameSerializer(many=True)


class LobbyView(APIView):
    permission_classes = [permissions.IsAuthenticated]

    @extend_schema(responses=LobbySerializer)
    def get(self, request: Request) -> Response:
        """Who is online, the open challenges, and games to watch."""
        found, blocked = lobby.read_lobby(), find_blocked(signed_in(request).player_id)
        found = replace(
            found, challenges=[each for each in found.challenges if each.challenger_id not in blocked]
        )
        return Response(LobbySerializer(found, context=context_for(request)).data)


class PresetView(APIView):
    permission_classes = [permissions.IsAuthenticated]

    @extend_schema(request=PlayPreset, responses=ANY_CHALLENGE)
    def post(self, request: Request) -> Response:
        """Take an open challenge on a preset's terms and sit down, or else post one."""
        player = signed_in(request).player
        offer = challenges.find_challenge(PlayPreset(data=request.data).run_for(request, player), player.id)
        if offer.opponent_id == player.id:
            play.say_ready(offer.game_id, player.id)
        return answer_with(request, offer)


class PresenceView(APIView):
    permission_classes = [permissions.IsAuthenticated]

    @extend_schema(responses=SetPresence)
    def get(self, request: Request) -> Response:
        """Whether you appear offline."""
        return Response(SetPresence(signed_in(request).player).data)

    @extend_schema(request=SetPresence, responses=SetPresence)
    def post(self, request: Request) -> Response:
        """Appear offline, or online again."""
        SetPresence(data=request.data).run_for(request, signed_in(request).player)
        return self.get(request)
