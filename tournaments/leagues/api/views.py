from collections.abc import Callable
from inspect import getdoc
from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, permissions, status, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.signin.access import require_organiser, signed_in, visitor
from piquet_site.core.api.parsing import parse
from tournaments.leagues import actions
from tournaments.leagues.models import League
from tournaments.leagues.presenters import tables
from tournaments.leagues.presenters.fixtures import view_fixtures
from tournaments.leagues.services import organising, queries, seasons

from . import serializers as s


def _takes(taken: type[actions.LeagueAction], responses: Any) -> Callable[[Any], Any]:
    """Describe a view in the schema by the action that it takes."""
    return extend_schema(request=taken, responses=responses, description=getdoc(taken))


def _post(taken: type[actions.LeagueAction], response: Any) -> Any:
    """Make a view that runs an action on what its address names, and answers as `retrieve` does."""

    @_takes(taken, response)
    def post(self: Any, request: Request, slug: str, **ids: str) -> Any:
        find = queries.find_fixtures_of if "fixture_id" in ids else queries.find_league
        taken(data=request.data).run_for(request, find(slug=slug)[0].id, *ids.values())
        return self.retrieve(request, slug, **ids)

    return post


class LeagueViewSet(mixins.ListModelMixin, viewsets.GenericViewSet[League]):
    """Leagues, those in play first."""

    queryset = League.objects.all()
    serializer_class = s.LeagueSerializer
    lookup_field = "slug"
    lookup_value_regex = "[-a-z0-9_]+"

    @extend_schema(responses=s.LeagueDetailSerializer)
    def retrieve(self, request: Request, slug: str) -> Response:
        """A league, how it is run, and its members."""
        return _league(slug)

    @_takes(actions.NewLeague, {201: s.LeagueDetailSerializer})
    def create(self, request: Request) -> Response:
        require_organiser(signed_in(request))
        made = actions.NewLeague(data=request.data).run_for(request)
        return _league(League.objects.get(id=made).slug, status.HTTP_201_CREATED)

    partial_update = _post(actions.ChangeLeague, s.LeagueDetailSerializer)
    join = _post(actions.Join, s.LeagueDetailSerializer)
    leave = _post(actions.Leave, s.LeagueDetailSerializer)

    @extend_schema(parameters=[actions.DivisionCountSerializer], responses=s.SeasonPreviewSerializer)
    @action(detail=True, url_path="next-season", permission_classes=[permissions.IsAuthenticated])
    def next_season(self, request: Request, slug: str) -> Response:
        """The next season's divisions, if it were opened now. For organisers."""
        require_organiser(signed_in(request))
        count = parse(actions.DivisionCountSerializer, request.query_params).get("divisions")
        preview = seasons.preview_season(queries.find_league(slug=slug)[1], count)
        return Response(s.SeasonPreviewSerializer(preview).data)

    @_takes(actions.CountNight, s.SeasonSerializer)
    @action(detail=True, methods=["post"])
    def nights(self, request: Request, slug: str) -> Response:
        row = get_object_or_404(League, slug=slug)
        actions.CountNight(data=request.data).run_for(request, row.id)
        return _season(slug, row.season)


class SeasonViewSet(viewsets.ViewSet):
    @extend_schema(responses=s.SeasonSerializer)
    def retrieve(self, request: Request, slug: str, number: int) -> Response:
        """A season and its tables."""
        return _season(slug, number)

    @_takes(actions.OpenSeason, {200: s.SeasonSerializer})
    def create(self, request: Request, slug: str) -> Response:
        opening = actions.OpenSeason(data=request.data)
        opening.run_for(request, queries.find_league_id(slug))
        return _season(slug, opening.validated_data["number"])

    @_takes(actions.CloseSeason, s.SeasonSerializer)
    def close(self, request: Request, slug: str, number: int) -> Response:
        actions.CloseSeason(data={}).run_for(request, queries.find_league_id(slug), number)
        return _season(slug, number)


class FixtureViewSet(viewsets.GenericViewSet[Any]):
    queryset = League.objects.none()
    serializer_class = s.FixtureSerializer
    filter_backends = ()

    @extend_schema(parameters=[s.FixtureFilterSerializer])
    def list(self, request: Request, slug: str) -> Response:
        """The fixtures of the rounds that have opened, the latest first."""
        league = queries.find_fixtures_of(slug=slug)[1]
        asked = parse(s.FixtureFilterSerializer, request.query_params)
        found: Any = [
            fixture
            for fixture in reversed(league.fixtures.values())
            if asked.get("season") in (None, fixture.season)
            and asked.get("player") in (None, *fixture.players)
        ]
        views = view_fixtures(league, self.paginate_queryset(found) or [], visitor(request))
        return self.get_paginated_response(self.get_serializer(views, many=True).data)

    def retrieve(self, request: Request, slug: str, fixture_id: str) -> Response:
        """One fixture."""
        league = queries.find_fixtures_of(slug=slug)[1]
        (view,) = view_fixtures(league, [queries.find_fixture(league, fixture_id)], visitor(request))
        return Response(self.get_serializer(view).data)

    offer = _post(actions.MakeOffer, s.FixtureSerializer)
    accept = _post(actions.AcceptOffer, s.FixtureSerializer)
    back_out = _post(actions.BackOut, s.FixtureSerializer)
    paper = _post(actions.PlayOnPaper, s.FixtureSerializer)
    extend = _post(actions.Extend, s.FixtureSerializer)


def _league(slug: str, code: int = status.HTTP_200_OK) -> Response:
    row, league = queries.find_league(slug=slug)
    members, seen = queries.list_members(league), organising.digest_settings(league)
    detail = {**vars(row), "title": row.title, "settings": league.plan, "members": members, "seen": seen}
    return Response(s.LeagueDetailSerializer(detail).data, code)


def _season(slug: str, number: int) -> Response:
    league = queries.find_league(slug=slug)[1]
    season = queries.find_season(league, number)
    series = None if season.divisions else tables.read_nights(season)
    found = {"season": season, "divisions": tables.read_divisions(league, season), "series": series}
    return Response(s.SeasonSerializer(found).data)
