"""The organiser's API for festivals."""

from drf_spectacular.utils import extend_schema
from rest_framework import permissions
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.models import User
from accounts.signin.access import require_organiser, signed_in
from tournaments.api.festivals import FestivalSerializer
from tournaments.presenters.festivals import read_festival

from .festival_actions import HoldTogether, SeparateSections


class _OrganiserView(APIView):
    permission_classes = [permissions.IsAuthenticated]

    def organiser(self) -> User:
        require_organiser(user := signed_in(self.request))
        return user

    def hold(self, slug: str, status: int) -> Response:
        user = self.organiser()
        slug = HoldTogether(data=self.request.data).run_for(self.request, user, slug)
        return Response(FestivalSerializer(read_festival(slug)).data, status=status)


class NewFestival(_OrganiserView):
    @extend_schema(request=HoldTogether, responses={201: FestivalSerializer})
    def post(self, request: Request) -> Response:
        """Hold tournaments together, as the sections of a festival. For organisers."""
        return self.hold("", 201)


class OneFestival(_OrganiserView):
    @extend_schema(request=HoldTogether, responses=FestivalSerializer)
    def put(self, request: Request, slug: str) -> Response:
        """Change the name or the sections. Any that is left out stands alone again. For organisers."""
        return self.hold(slug, 200)


class Separation(_OrganiserView):
    @extend_schema(request=SeparateSections, responses={204: None})
    def post(self, request: Request, slug: str) -> Response:
        """Let every section stand alone again. For organisers."""
        user = self.organiser()
        SeparateSections(data=request.data).run_for(request, user, slug)
        return Response(status=204)
