from drf_spectacular.utils import extend_schema
from rest_framework import filters, permissions, serializers, viewsets
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.signin.access import signed_in

from .models import Player, Status


class PlayerSerializer(serializers.ModelSerializer[Player]):
    class Meta:
        model = Player
        fields = ["id", "name", "bot", "is_visitor"]


class PlayerViewSet(viewsets.ReadOnlyModelViewSet[Player]):
    """The club's players, computer players among them."""

    queryset = Player.objects.exclude(status__in=[Status.WAITING, Status.UNLISTED])
    serializer_class = PlayerSerializer
    filter_backends = [filters.SearchFilter]
    search_fields = ["name"]


class Me(APIView):
    permission_classes = [permissions.IsAuthenticated]

    @extend_schema(responses=PlayerSerializer)
    def get(self, request: Request) -> Response:
        """The player whose token this is."""
        return Response(PlayerSerializer(signed_in(request).player).data)
