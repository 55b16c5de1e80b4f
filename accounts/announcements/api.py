from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.signin.access import signed_in
from piquet_site.core.api.parsing import parse

from .actions import Announce, AudienceSerializer
from .models import Announcement
from .services import find_audience, take_down


class AnnouncementSerializer(serializers.ModelSerializer[Announcement]):
    to = serializers.CharField(source="audience")

    class Meta:
        model = Announcement
        fields = ["id", "to", "text", "author", "created_at"]


class Announcements(generics.ListAPIView[Announcement]):
    queryset = Announcement.objects.none()
    serializer_class = AnnouncementSerializer

    def get_queryset(self) -> QuerySet[Announcement]:
        key = parse(AudienceSerializer, self.request.GET.dict())["to"]
        find_audience(key)  # Refuses one that does not exist, as the page does.
        return Announcement.objects.filter(audience=key)

    @extend_schema(parameters=[AudienceSerializer])
    def get(self, request: Request) -> Response:
        """What has been announced to the club, an event or a league, the latest first."""
        return self.list(request)

    @extend_schema(request=Announce, responses={201: AnnouncementSerializer})
    def post(self, request: Request) -> Response:
        """Announce something. For organisers, and for a tournament's directors."""
        made = Announce(data=request.data).run_for(request, signed_in(request))
        return Response(AnnouncementSerializer(get_object_or_404(Announcement, id=made)).data, status=201)


class OneAnnouncement(APIView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, announcement_id: str) -> Response:
        """Take an announcement down, with its notices. Mail that has been sent cannot be recalled."""
        take_down(signed_in(request), announcement_id)
        return Response(status=204)
