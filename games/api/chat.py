from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.signin.access import signed_in
from accounts.talk.models import Remark
from games.actions.chat import SendMessage
from games.domain.play import GAME
from games.eventlog import store
from games.services import chat

_TOPIC = OpenApiParameter(
    "Live-Topic",
    str,
    OpenApiParameter.HEADER,
    response=[200],
    description="For a player to follow on `/live/`.",
)


class ChatMessageSerializer(serializers.ModelSerializer[Remark]):
    text = serializers.CharField()
    kind = serializers.CharField(help_text="`said`, `erased`, or `read` where a director has read the chat.")

    class Meta:
        model = Remark
        fields = ["id", "author", "at", "kind", "text", "phrase"]


class _ForDirector(ChatMessageSerializer):
    text = serializers.CharField(source="text_for_director")


def _answer(request: Request, game_id: str) -> Response:
    game, user = store.load(GAME, game_id), signed_in(request)
    serializer = ChatMessageSerializer if user.player_id in game.setup.players else _ForDirector
    lines = serializer(chat.read(game, user), many=True)
    return Response(lines.data, headers={_TOPIC.name: chat.name_topic(game_id, user.player_id)})


class ChatView(APIView):
    permission_classes = [IsAuthenticated]

    @extend_schema(parameters=[_TOPIC], responses=ChatMessageSerializer(many=True))
    def get(self, request: Request, game_id: str) -> Response:
        """Your table's chat, oldest first, without what a player whom you have muted or blocked wrote."""
        return _answer(request, game_id)

    @extend_schema(request=SendMessage, responses={201: ChatMessageSerializer})
    def post(self, request: Request, game_id: str) -> Response:
        """Write to your opponent."""
        made = SendMessage(data=request.data).run_for(request, game_id, signed_in(request).player_id)
        return Response(ChatMessageSerializer(Remark.objects.get(id=made)).data, status=201)


class MessageView(APIView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, game_id: str, number: int) -> Response:
        """Erase a message of your own, by its `id`. A director can still read it in a dispute."""
        chat.erase_message(game_id, signed_in(request).player_id, number)
        return Response(status=204)


class DirectorView(APIView):
    @extend_schema(request=None, responses=ChatMessageSerializer(many=True))
    def post(self, request: Request, game_id: str, number: int) -> Response:
        """Read the chat as the director of an open dispute. The players are told."""
        chat.open_to_director(game_id, signed_in(request), number)
        return _answer(request, game_id)
