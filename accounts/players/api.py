from drf_spectacular.utils import extend_schema
from rest_framework import filters, permissions, serializers, viewsets
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.languages.actions import ChooseLanguage
from accounts.signin.access import signed_in

from .models import Player, Status


class PlayerSerializer(serializers.ModelSerializer[Player]):
    class Meta:
        model = Player
        fields = ["id", "name", "bot", "is_visitor"]


class MeSerializer(PlayerSerializer):
    class Meta(PlayerSerializer.Meta):
        fields = [*PlayerSerializer.Meta.fields, "language"]


class PlayerViewSet(viewsets.ReadOnlyModelViewSet[Player]):
    """The club's players, computer players among them."""

    queryset = Player.objects.exclude(status__in=[Status.WAITING, Status.UNLISTED])
    serializer_class = PlayerSerializer
    filter_backends = [filters.SearchFilter]
    search_fields = ["name"]


class Me(APIView):
    permission_classes = [permissions.IsAuthenticated]

    @extend_schema(responses=MeSerializer)
    def get(self, request: Request) -> Response:
        """The player whose token this is."""
        return Response(MeSerializer(signed_in(request).player).data)

    @extend_schema(request=ChooseLanguage, responses=MeSerializer)
    def patch(self, request: Request) -> Response:
        """Choose the language of your pages, messages and mail."""
        ChooseLanguage(data=request.data).run_for(request, signed_in(request).player)
        return self.get(request)
