"""Festivals and prizes, for anybody to read."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import generics
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from tournaments.presenters.festivals import read_festival
from tournaments.presenters.prizes import digest_prizes, read_prizes
from tournaments.services.queries import find_tournament
from tournaments.services.sections import list_sections

from .serializers import SideSerializer, TournamentSerializer


class PrizeAwardSerializer(s.Serializer[Any]):
    name = s.CharField(source="prize.name")
    place = s.IntegerField(source="prize.place")
    tag = s.CharField(source="prize.tag", allow_blank=True)
    rating_from = s.IntegerField(source="prize.rating_from", allow_null=True)
    rating_under = s.IntegerField(source="prize.rating_under", allow_null=True)
    takers = SideSerializer(many=True, help_text="Several share it.")


class PrizeListSerializer(s.Serializer[Any]):
    final = s.BooleanField(help_text="Until the event has finished, the takers are as it stands.")
    seen = s.CharField(help_text="For `set-prizes`.")
    prizes = PrizeAwardSerializer(many=True)


class Prizes(APIView):
    @extend_schema(responses=PrizeListSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """The prizes in the order in which they are awarded, and who takes each."""
        t = find_tournament(slug)[1]
        listed = read_prizes(t)
        shown = {
            "final": t.status == "finished",
            "seen": digest_prizes(t),
            "prizes": listed.awards if listed else [],
        }
        return Response(PrizeListSerializer(shown).data)


class MissingResultSerializer(s.Serializer[Any]):
    round = s.IntegerField(source="match.round")
    table = s.IntegerField(source="match.table")
    players = SideSerializer(many=True)


class SectionSerializer(s.Serializer[Any]):
    tournament = TournamentSerializer()
    sitting = s.IntegerField(source="section.sitting", help_text="Those with the same one play at once.")
    first_table = s.IntegerField(allow_null=True, help_text="A ladder or an imported event has none.")
    last_table = s.IntegerField(
        source="section.last_table", allow_null=True, help_text="The highest has none."
    )
    missing = MissingResultSerializer(many=True, help_text="The matches that have no result yet.")


class FestivalSerializer(s.Serializer[Any]):
    id = s.CharField(source="festival.id", help_text="Announcements go to `festival:ID`.")
    slug = s.CharField()
    name = s.CharField()
    seen = s.CharField()
    sections = SectionSerializer(many=True)


class ListedFestivalSerializer(s.Serializer[Any]):
    slug = s.CharField()
    name = s.CharField(source="title__body")


class Festivals(generics.ListAPIView[Any]):
    """The festivals: tournaments that are held together, as sections."""

    serializer_class = ListedFestivalSerializer
    filter_backends = ()

    def get_queryset(self) -> Any:
        return list_sections().order_by("slug").values("slug", "title__body").distinct()


class OneFestival(APIView):
    @extend_schema(responses=FestivalSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """Its sections, with their tables and missing results."""
        return Response(FestivalSerializer(read_festival(slug)).data)
