from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import parsers, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.club.models import Club, current_club
from accounts.club.pictures import set_picture
from accounts.signin.access import require_owner, signed_in
from piquet_site.core.edits import digest_values

from .actions import SETTINGS, ChangeClub, ChangePicture, read_settings


class ClubSerializer(serializers.ModelSerializer[Club]):
    time_zone = serializers.CharField()
    house = serializers.DictField()
    picture = serializers.CharField(help_text="A path on this site, or empty.")
    seen = serializers.CharField()

    class Meta:
        model = Club
        fields = [*SETTINGS, "picture", "seen"]


def _show() -> Response:
    settings: Any = read_settings(club := current_club())
    return Response(
        ClubSerializer(settings | {"picture": club.picture_url, "seen": digest_values(settings)}).data
    )


class ClubView(APIView):
    @extend_schema(responses=ClubSerializer)
    def get(self, request: Request) -> Response:
        """The club: what its front door says, how it is joined, and its usual rules."""
        return _show()

    @extend_schema(request=ChangeClub, responses=ClubSerializer)
    def patch(self, request: Request) -> Response:
        """Change the club's settings. For owners."""
        require_owner(user := signed_in(request))
        ChangeClub(data=request.data).run_for(request, user)
        return _show()


class PictureView(APIView):
    parser_classes = [parsers.MultiPartParser]

    @extend_schema(request=ChangePicture, responses=ClubSerializer)
    def put(self, request: Request) -> Response:
        """Replace the club's picture. For owners."""
        require_owner(user := signed_in(request))
        ChangePicture(data=request.data).run_for(request, user)
        return _show()

    @extend_schema(responses={200: ClubSerializer})
    def delete(self, request: Request) -> Response:
        """Remove the club's picture. For owners."""
        set_picture(signed_in(request), None)
        return _show()
