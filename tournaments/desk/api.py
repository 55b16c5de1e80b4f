"""The organiser's API. Every answer is the desk as it then stands."""

from inspect import getdoc

from drf_spectacular.utils import extend_schema
from rest_framework import permissions
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.signin.access import require_organiser, signed_in
from piquet_site.core.api.parsing import parse
from piquet_site.core.transactions import writing
from tournaments.domain.evolve import TOURNAMENT
from tournaments.services import ending
from tournaments.services.organising import DETAIL_LENGTHS

from .access import open_desk
from .actions.base import Action
from .serializers import (
    DeskSerializer,
    NewTournamentSerializer,
    TournamentChangeSerializer,
    apply_settings,
    describe_desk,
)
from .services import change_settings


class DeskView(APIView):
    permission_classes = [permissions.IsAuthenticated]

    def show(self, slug: str, status: int = 200, message: str = "") -> Response:
        desk = open_desk(slug, signed_in(self.request))
        return Response(DeskSerializer(describe_desk(desk, message)).data, status=status)


class NewTournament(DeskView):
    @extend_schema(request=NewTournamentSerializer, responses={201: DeskSerializer})
    def post(self, request: Request) -> Response:
        """Make a tournament. For organisers."""
        user = signed_in(request)
        require_organiser(user)
        slug = NewTournamentSerializer(data=request.data).run_for(request, user)
        return self.show(slug, status=201)


class OneTournament(DeskView):
    @extend_schema(responses=DeskSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """The desk, with its draft. For organisers and this tournament's directors, as is all below it."""
        return self.show(slug)

    @extend_schema(request=TournamentChangeSerializer, responses=DeskSerializer)
    def patch(self, request: Request, slug: str) -> Response:
        """Change the name, description, place or fee, some settings or the directors."""
        tournament_id = open_desk(slug, signed_in(request)).t.id
        asked = parse(TournamentChangeSerializer, request.data)
        # Read again under the lock, or two changes at once would each undo the other's.
        with writing(lock=TOURNAMENT.stream(tournament_id)):
            desk = open_desk(slug, signed_in(request))
            plan = apply_settings(desk.t.plan, asked.get("settings", {}))
            details = {name: asked[name] for name in DETAIL_LENGTHS if name in asked}
            change_settings(
                desk.t, asked.get("name", ""), plan, details, asked.get("directors"), by=desk.user
            )
        return self.show(slug)


class Removal(DeskView):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, slug: str) -> Response:
        """Remove a tournament in which nothing was played. For organisers."""
        desk = open_desk(slug, signed_in(request))
        ending.remove(desk.t.id, by=desk.user)
        return Response(status=204)


def view_for(action: type[Action]) -> type[DeskView]:
    class ActionView(DeskView):
        @extend_schema(request=action, responses=DeskSerializer, description=getdoc(action))
        def post(self, request: Request, slug: str) -> Response:
            said = action(data=request.data).run(open_desk(slug, signed_in(request)))
            return self.show(slug, message=said or "")

    return ActionView
