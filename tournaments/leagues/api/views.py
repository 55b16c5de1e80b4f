from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from msgspec.structs import replace
from rest_framework import mixins, permissions, status, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.signin.access import require_organiser, signed_in, visitor
from piquet_site.core.api.parsing import parse
from piquet_site.core.once import once
from piquet_site.core.transactions import writing
from tournaments.leagues.domain.evolve import LEAGUE
from tournaments.leagues.domain.plan import LeaguePlan
from tournaments.leagues.models import League
from tournaments.leagues.presenters import tables
from tournaments.leagues.presenters.fixtures import view_fixtures
from tournaments.leagues.services import fixtures, organising, seasons
from tournaments.leagues.services.queries import find_fixture, find_league, find_season, list_members

from . import serializers as s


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

    @extend_schema(request=s.NewLeagueSerializer, responses={201: s.LeagueDetailSerializer})
    def create(self, request: Request) -> Response:
        """Make a league. For organisers. The same name, settings and `key` within a day make no second one."""
        asked = parse(s.NewLeagueSerializer, request.data)
        plan = LeaguePlan(**asked.get("settings", {}))
        name, user = asked["name"], signed_in(request)
        require_organiser(user)
        same = (user.pk, request.path, asked["key"], name, plan)
        made = once(same, lambda: organising.create_league(name, plan, by=user).id)
        return _league(League.objects.get(id=made).slug, status.HTTP_201_CREATED)

    @extend_schema(request=s.LeagueChangeSerializer, responses=s.LeagueDetailSerializer)
    def partial_update(self, request: Request, slug: str) -> Response:
        """For organisers. `overdue` and the ranking of nights change at once, the rest from the next season."""
        asked = parse(s.LeagueChangeSerializer, request.data)
        with writing(lock=LEAGUE.stream(_id(slug))):
            row, league = find_league(slug)
            plan = replace(league.plan, **asked.get("settings", {}))
            organising.change_league(row.id, asked.get("name", str(row)), plan, by=signed_in(request))
        return _league(slug)

    @extend_schema(request=s.LeagueJoinSerializer, responses=s.LeagueDetailSerializer)
    @action(detail=True, methods=["post"])
    def join(self, request: Request, slug: str) -> Response:
        """Take a place in the next season. An organiser may name any player."""
        user, asked = signed_in(request), parse(s.LeagueJoinSerializer, request.data)
        organising.join(_id(slug), [asked.get("player", user.player)], by=user, season=asked.get("season"))
        return _league(slug)

    @extend_schema(request=s.LeagueLeaveSerializer, responses=s.LeagueDetailSerializer)
    @action(detail=True, methods=["post"])
    def leave(self, request: Request, slug: str) -> Response:
        """Give up a place in the next season. An organiser may name any player."""
        user, asked = signed_in(request), parse(s.LeagueLeaveSerializer, request.data)
        organising.leave(_id(slug), **{"player": user.player, **asked}, by=user)
        return _league(slug)

    @extend_schema(parameters=[s.DivisionCountSerializer], responses=s.SeasonPreviewSerializer)
    @action(detail=True, url_path="next-season", permission_classes=[permissions.IsAuthenticated])
    def next_season(self, request: Request, slug: str) -> Response:
        """The next season's divisions, if it were opened now. For organisers."""
        require_organiser(signed_in(request))
        count = parse(s.DivisionCountSerializer, request.query_params).get("divisions")
        return Response(s.SeasonPreviewSerializer(seasons.preview_season(find_league(slug)[1], count)).data)

    @extend_schema(request=s.CountNightSerializer, responses=s.SeasonSerializer)
    @action(detail=True, methods=["post"])
    def nights(self, request: Request, slug: str) -> Response:
        """Count a tournament in the open season of club nights, or take it out. For organisers."""
        row, _state = find_league(slug)
        seasons.count_night(row.id, **parse(s.CountNightSerializer, request.data), by=signed_in(request))
        return _season(slug, row.season)


class SeasonViewSet(viewsets.ViewSet):
    @extend_schema(responses=s.SeasonSerializer)
    def retrieve(self, request: Request, slug: str, number: int) -> Response:
        """A season and its tables."""
        return _season(slug, number)

    @extend_schema(request=s.OpenSeasonSerializer, responses={200: s.SeasonSerializer})
    def create(self, request: Request, slug: str) -> Response:
        """Close the open season, if there is one, and open the next. For organisers."""
        asked = parse(s.OpenSeasonSerializer, request.data)
        seasons.open_season(_id(slug), **asked, by=signed_in(request))
        return _season(slug, asked["number"])

    @extend_schema(request=None, responses=s.SeasonSerializer)
    def close(self, request: Request, slug: str, number: int) -> Response:
        """Close a season without opening another. For organisers."""
        seasons.close_season(_id(slug), number, by=signed_in(request))
        return _season(slug, number)


class FixtureViewSet(viewsets.GenericViewSet[Any]):
    queryset = League.objects.none()
    serializer_class = s.FixtureSerializer
    filter_backends = ()

    @extend_schema(parameters=[s.FixtureFilterSerializer])
    def list(self, request: Request, slug: str) -> Response:
        """The fixtures of the rounds that have opened, the latest first."""
        league, asked = find_league(slug)[1], parse(s.FixtureFilterSerializer, request.query_params)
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
        league = find_league(slug)[1]
        (view,) = view_fixtures(league, [find_fixture(league, fixture_id)], visitor(request))
        return Response(self.get_serializer(view).data)

    @extend_schema(request=s.FixtureOfferSerializer)
    def offer(self, request: Request, slug: str, fixture_id: str) -> Response:
        """Offer times, or a slow game, or both. It replaces your earlier offer."""
        offer = parse(s.FixtureOfferSerializer, request.data)
        fixtures.make_offer(_id(slug), fixture_id, **offer, by=signed_in(request))
        return self.retrieve(request, slug, fixture_id)

    @extend_schema(request=s.FixtureAcceptSerializer)
    def accept(self, request: Request, slug: str, fixture_id: str) -> Response:
        """Take up your opponent's offer. A slow game is made at once, any other at its time."""
        asked = parse(s.FixtureAcceptSerializer, request.data)
        fixtures.accept_offer(_id(slug), fixture_id, **asked, by=signed_in(request))
        return self.retrieve(request, slug, fixture_id)

    @extend_schema(request=s.FixtureBackOutSerializer)
    def back_out(self, request: Request, slug: str, fixture_id: str) -> Response:
        """Give up an agreed time before it comes."""
        asked = parse(s.FixtureBackOutSerializer, request.data)
        fixtures.back_out(_id(slug), fixture_id, **asked, by=signed_in(request))
        return self.retrieve(request, slug, fixture_id)

    @extend_schema(request=s.FixtureOpponentSerializer)
    def paper(self, request: Request, slug: str, fixture_id: str) -> Response:
        """Make the game for a match with real cards, so that its result can be reported."""
        asked = parse(s.FixtureOpponentSerializer, request.data)
        fixtures.play_on_paper(_id(slug), fixture_id, **asked, by=signed_in(request))
        return self.retrieve(request, slug, fixture_id)

    @extend_schema(request=s.FixtureExtendSerializer)
    def extend(self, request: Request, slug: str, fixture_id: str) -> Response:
        """Give the players longer, lifting the forfeit of an unplayed fixture. For organisers."""
        extension = parse(s.FixtureExtendSerializer, request.data)
        fixtures.extend(_id(slug), fixture_id, **extension, by=signed_in(request))
        return self.retrieve(request, slug, fixture_id)


def _id(slug: str) -> str:
    return get_object_or_404(League, slug=slug).id


def _league(slug: str, code: int = status.HTTP_200_OK) -> Response:
    row, league = find_league(slug)
    detail = {**vars(row), "title": row.title, "settings": league.plan, "members": list_members(league)}
    return Response(s.LeagueDetailSerializer(detail).data, code)


def _season(slug: str, number: int) -> Response:
    league = find_league(slug)[1]
    season = find_season(league, number)
    series = None if season.divisions else tables.read_nights(season)
    found = {"season": season, "divisions": tables.read_divisions(league, season), "series": series}
    return Response(s.SeasonSerializer(found).data)
