from typing import Any

from django.db.models import QuerySet
from rest_framework import generics, permissions, serializers

from accounts.signin.access import signed_in

from .models import Notice
from .wording import word_notices


class NoticeSerializer(serializers.ModelSerializer[Notice]):
    text = serializers.CharField()

    class Meta:
        model = Notice
        fields = ["id", "kind", "text", "url", "created_at", "is_read"]


class Notices(generics.ListAPIView[Notice]):
    """Your notices, the latest first. Receipts are listed only when their `kind` is asked for."""

    permission_classes = [permissions.IsAuthenticated]
    queryset = Notice.objects.none()
    serializer_class = NoticeSerializer
    filterset_fields = ["kind", "is_read"]

    def get_queryset(self) -> QuerySet[Notice]:
        player = signed_in(self.request).player
        return player.notices.all() if self.request.GET.get("kind") else player.listed_notices()

    def paginate_queryset(self, queryset: Any) -> list[Any]:
        return word_notices(super().paginate_queryset(queryset) or [], signed_in(self.request).player)
