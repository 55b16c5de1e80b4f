from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, permissions, serializers, status, viewsets
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.signin.access import signed_in
from piquet_site.core.api.parsing import parse

from .models import ApiToken
from .services import issue_token


class TokenSerializer(serializers.ModelSerializer[ApiToken]):
    key = serializers.CharField(source="token_key", read_only=True, help_text="The token's first characters.")

    class Meta:
        model = ApiToken
        fields = ["key", "name", "created"]


class NewTokenSerializer(TokenSerializer):
    token = serializers.CharField(read_only=True, help_text="Shown this once.")

    class Meta(TokenSerializer.Meta):
        fields = [*TokenSerializer.Meta.fields, "token"]


class TokenViewSet(mixins.ListModelMixin, mixins.DestroyModelMixin, viewsets.GenericViewSet[ApiToken]):
    """Your API tokens."""

    permission_classes = [permissions.IsAuthenticated]
    queryset = ApiToken.objects.none()
    serializer_class = TokenSerializer
    lookup_field = "token_key"
    lookup_value_regex = "[0-9a-f]+"

    def get_queryset(self) -> QuerySet[ApiToken]:
        return ApiToken.objects.filter(user=signed_in(self.request))

    @extend_schema(responses={201: NewTokenSerializer})
    def create(self, request: Request) -> Response:
        secret = issue_token(signed_in(request), parse(TokenSerializer, request.data)["name"])
        made = self.get_queryset().get(token_key=secret[: ApiToken.KEY_LENGTH])
        return Response({**TokenSerializer(made).data, "token": secret}, status.HTTP_201_CREATED)
