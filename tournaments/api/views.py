"""All that a player does or reads in a tournament."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import generics, permissions
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.models import User
from accounts.signin.access import signed_in, visitor
from games.eventlog.texts import read_texts
from piquet_site.core.api.parsing import parse
from tournaments.models import OpenMatch, Tournament
from tournaments.presenters.boards import read_board
from tournaments.presenters.filters import FilterSerializer, filter_standings
from tournaments.presenters.standings import read_standings
from tournaments.services import entries
from tournaments.services.entrants import entrants_by_id
from tournaments.services.queries import find_tournament
from tournaments.services.tags import read_tags

from . import serializers as s

T = TypeVar("T")


class Tournaments(generics.ListAPIView[Tournament]):
    """The club's tournaments, the latest first. A league's divisions are among them."""

    queryset = Tournament.objects.all()
    serializer_class = s.TournamentSerializer
    filterset_fields = ["status", "venue", "rule_set"]


class TournamentDetail(APIView):
    @extend_schema(responses=s.TournamentDetailSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """How a tournament is run, how far it has got, and your entry if you have one."""
        user = visitor(request)
        described = s.describe_tournament(*find_tournament(slug), user.player if user else None)
        return Response(s.TournamentDetailSerializer(described).data)


class PartsList(generics.ListAPIView[Any]):
    """Pages a list that comes from the tournament's state rather than from a table."""

    filter_backends = ()

    def paged(self, items: Sequence[T], describe: Callable[[T], object] = lambda item: item) -> Response:
        shown = self.paginate_queryset(items) or ()  # type: ignore[arg-type]  # Any sequence will do.
        page = [describe(item) for item in shown]
        return self.get_paginated_response(self.get_serializer(page, many=True).data)


class Entries(PartsList):
    serializer_class = s.EntrantSerializer

    def get(self, request: Request, slug: str) -> Response:
        """Everybody who has entered, in the order in which they did."""
        t = find_tournament(slug)[1]
        players = entrants_by_id(t)
        return self.paged(list(t.entries.values()), lambda each: s.describe_entry(each, players[each.player]))


class Rounds(PartsList):
    serializer_class = s.RoundSerializer

    def get(self, request: Request, slug: str) -> Response:
        """The published rounds, with their pairings and results."""
        t = find_tournament(slug)[1]
        players = entrants_by_id(t)
        texts = read_texts(t.group_names)
        # With no rounds, a match that was called off leaves an empty one.
        rounds = [each for each in t.rounds if t.plan.has_rounds or each.matches]
        return self.paged(rounds, lambda each: s.describe_round(t, each, players, texts))


class Standings(PartsList):
    serializer_class = s.PlaceSerializer

    @extend_schema(parameters=[FilterSerializer])
    def get(self, request: Request, slug: str) -> Response:
        """The leader first. Each tie-break comes with its terms. A filter keeps the ranks of the whole field."""
        t, asked = find_tournament(slug)[1], parse(FilterSerializer, request.query_params)
        tags = read_tags(t) if asked["tag"] else {}
        return self.paged(filter_standings(t, read_standings(t), tags, **asked).places)


class Groups(PartsList):
    serializer_class = s.GroupSerializer

    def get(self, request: Request, slug: str) -> Response:
        """Each group's own table. Before round 1, the groups as they would be drawn now."""
        return self.paged(
            read_standings(find_tournament(slug)[1]).groups,
            lambda table: {
                "name": table.places[0].group_name,
                "standings": table.places,
                "through": [place.player.id for place in table.places if place.through],
            },
        )


class Boards(APIView):
    @extend_schema(responses=s.BoardSerializer)
    def get(self, request: Request, slug: str, round_number: int, number: int) -> Response:
        """A board of a duplicate round, with every table's result. It opens when the round is over."""
        board = read_board(find_tournament(slug)[1], round_number, number)
        return Response(s.BoardSerializer({"board": board}).data)


class _OwnEntry(APIView):
    """Changes the caller's entry, and answers with it."""

    permission_classes = [permissions.IsAuthenticated]

    def change(self, slug: str, service: Callable[[str, User], object]) -> Response:
        user = signed_in(self.request)
        service(generics.get_object_or_404(Tournament, slug=slug).id, user)
        entry = find_tournament(slug)[1].entries[user.player_id]
        return Response(s.EntrantSerializer(s.describe_entry(entry, user.player)).data)


_answers_with_entry = extend_schema(request=None, responses=s.EntrantSerializer)


class Enter(_OwnEntry):
    @_answers_with_entry
    def post(self, request: Request, slug: str) -> Response:
        """Enter, or return after withdrawing. If the tournament is full you join its waiting list."""
        return self.change(slug, lambda key, user: entries.enter(key, by=user))


class Withdraw(_OwnEntry):
    @_answers_with_entry
    def post(self, request: Request, slug: str) -> Response:
        """Leave. An unfinished online match is forfeited."""
        return self.change(
            slug, lambda key, user: entries.withdraw(key, user.player_id, by=user, forfeit=False)
        )


class CheckIn(_OwnEntry):
    @_answers_with_entry
    def post(self, request: Request, slug: str) -> Response:
        """Say that you are here."""
        return self.change(slug, lambda key, user: entries.check_in(key, user.player_id, by=user))


class Bye(_OwnEntry):
    @_answers_with_entry
    def put(self, request: Request, slug: str, number: int) -> Response:
        """Sit out a later round of a Swiss, for no points."""
        return self.change(
            slug, lambda key, user: entries.request_bye(key, user.player_id, number, "absent", by=user)
        )

    @extend_schema(request=None, responses={200: s.EntrantSerializer})
    def delete(self, request: Request, slug: str, number: int) -> Response:
        """Play in that round after all."""
        return self.change(
            slug, lambda key, user: entries.request_bye(key, user.player_id, number, None, by=user)
        )


class OwnMatches(generics.ListAPIView[OpenMatch]):
    """Your matches that have no result yet, each with the game to play."""

    permission_classes = [permissions.IsAuthenticated]
    queryset = OpenMatch.objects.none()
    serializer_class = s.OpenMatchSerializer

    def get_queryset(self) -> QuerySet[OpenMatch]:
        return OpenMatch.objects.of(signed_in(self.request).player_id)
