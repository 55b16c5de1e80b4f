from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view
from rest_framework.response import Response

from games.models import Text
from piquet_site.urls import urlpatterns as site


@extend_schema(exclude=True)
@api_view(["POST"])
def commit_one_row(request):
    return Response({"id": Text.objects.create(body=request.data["kind"]).id})


urlpatterns = [path("api/v1/one-row/", commit_one_row), *site]
