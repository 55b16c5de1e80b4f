import msgspec
from drf_spectacular.utils import extend_schema, inline_serializer
from rest_framework.fields import CharField, ListField
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.signin.access import visitor
from games.services import exports
from games.services.replay_access import load_exportable, load_whole


class ExportView(APIView):
    @extend_schema(responses={200: {"type": "object", "description": "An audit file: `piquet-game-1`."}})
    def get(self, request: Request, game_id: str) -> Response:
        """A finished game's audit file, which `piquet verify` checks."""
        return Response(msgspec.to_builtins(exports.export_audit(load_exportable(game_id, visitor(request)))))


class RecordView(APIView):
    @extend_schema(responses=inline_serializer("Record", {"record": CharField(trim_whitespace=False)}))
    def get(self, request: Request, game_id: str) -> Response:
        """A finished game's text record."""
        return Response({"record": exports.export_record(load_whole(game_id, visitor(request)))})


class ReceiptsView(APIView):
    @extend_schema(responses=inline_serializer("Receipts", {"receipts": ListField(child=CharField())}))
    def get(self, request: Request, game_id: str) -> Response:
        """A signed receipt for each time that a finished game has closed, oldest first."""
        receipts = exports.list_receipts(load_exportable(game_id, visitor(request)))
        return Response({"receipts": list(map(str, receipts))})
