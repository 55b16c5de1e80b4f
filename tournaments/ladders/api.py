"""A ladder in the API. Every answer is the ladder as it then stands."""

from inspect import getdoc
from typing import Any

from django.urls import path
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.players.api import PlayerSerializer
from accounts.players.services import players_by_id
from accounts.signin.access import signed_in
from piquet_site.core.errors import NotFound
from piquet_site.core.once import View
from tournaments.desk.access import Desk
from tournaments.desk.actions.base import Action
from tournaments.desk.api import view_for
from tournaments.domain import ladder
from tournaments.domain.state import TournamentState
from tournaments.leagues.domain.fixtures import name_fixture
from tournaments.leagues.domain.plan import name_ladder
from tournaments.models import Tournament
from tournaments.presenters.ladder import Challenge, list_open_challenges, list_results, list_rungs
from tournaments.services.queries import find_tournament

from .actions import DESK_ACTIONS, PLAYERS_ACTIONS
from .services import digest_order


class LadderMatchSerializer(serializers.Serializer[Challenge]):
    number = serializers.IntegerField(
        source="match.round", help_text="The desk's actions take it as `round`."
    )
    table = serializers.IntegerField(source="match.table")
    challenger = PlayerSerializer()
    opponent = PlayerSerializer()
    made_at = serializers.DateTimeField()
    decided_at = serializers.DateTimeField(allow_null=True)
    winner = PlayerSerializer(allow_null=True)
    score = serializers.CharField(help_text="With the challenger's figure first.")
    climbed_to = serializers.IntegerField(
        allow_null=True, help_text="The rung that the challenger took by it."
    )
    games = serializers.SerializerMethodField()
    fixture = serializers.SerializerMethodField(help_text="The path under which it is arranged.")

    def get_games(self, challenge: Challenge) -> list[str]:
        return [game.id for game in challenge.match.games]

    def get_fixture(self, challenge: Challenge) -> str:
        ladder_id = self.context["t"].id
        return f"leagues/{name_ladder(ladder_id)}/fixtures/{name_fixture(ladder_id, *challenge.match.key)}/"


class RungSerializer(serializers.Serializer[Any]):
    rung = serializers.IntegerField(source="number")
    player = PlayerSerializer()
    wins = serializers.IntegerField()
    losses = serializers.IntegerField()
    away_since = serializers.DateTimeField(allow_null=True)
    can_challenge = serializers.SerializerMethodField(help_text="Players' ids.")

    def get_can_challenge(self, rung: Any) -> list[str]:
        return ladder.list_opponents(self.context["t"], rung.player.id)


class LadderSerializer(serializers.Serializer[Any]):
    rungs = RungSerializer(many=True)
    open_challenges = LadderMatchSerializer(many=True)
    seen = serializers.CharField(help_text="To send with `set-rung`.")


def _find_ladder(slug: str) -> tuple[Tournament, TournamentState]:
    row, t = find_tournament(slug)
    if not t.plan.stage.takes_challenges:
        raise NotFound("no-such-ladder", _("There is no such ladder."))
    return row, t


def _answer(slug: str) -> Response:
    t = _find_ladder(slug)[1]
    players = players_by_id(t.entries)
    opened = list_open_challenges(t, players)
    rungs = list_rungs(t, players, opened, list_results(t, players))
    found = {"rungs": rungs, "open_challenges": opened, "seen": digest_order(t)}
    return Response(LadderSerializer(found, context={"t": t}).data)


@extend_schema(responses=LadderSerializer)
@api_view(["GET"])
def rungs(request: Request, slug: str) -> Response:
    """A ladder's order, and its open challenges."""
    return _answer(slug)


class Results(generics.GenericAPIView[Any]):
    queryset = Tournament.objects.none()
    serializer_class = LadderMatchSerializer
    filter_backends = ()

    @extend_schema(responses=LadderMatchSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """A ladder's challenges that have a result, the latest first."""
        t = _find_ladder(slug)[1]
        found: Any = list_results(t, players_by_id(t.entries))
        page: Any = self.paginate_queryset(found)
        return self.get_paginated_response(LadderMatchSerializer(page, many=True, context={"t": t}).data)


def _make_view(action: type[Action]) -> View:
    @extend_schema(request=action, responses=LadderSerializer, description=getdoc(action))
    @api_view(["POST"])
    def act(request: Request, slug: str) -> Response:
        action(data=request.data).run(Desk(*_find_ladder(slug), signed_in(request)))
        return _answer(slug)

    return act


urlpatterns = [
    path("tournaments/<slug:slug>/ladder/", rungs, name="ladder"),
    path("tournaments/<slug:slug>/ladder/results/", Results.as_view(), name="ladder-results"),
    *(
        path(f"tournaments/<slug:slug>/ladder/{name}/", _make_view(action), name=f"ladder-{name}")
        for name, action in PLAYERS_ACTIONS.items()
    ),
    *(
        path(f"organise/tournaments/<slug:slug>/{name}/", view_for(action).as_view(), name=f"organise-{name}")
        for name, action in DESK_ACTIONS.items()
    ),
]
