from functools import cache

from django.conf import settings
from django.db import connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.renderers import OpenApiJsonRenderer
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.reverse import reverse
from rest_framework.views import APIView

from .core.api.errors import error_body
from .health import find_problems


def health(request: HttpRequest) -> HttpResponse:
    """503 while something is wrong. With ?only=web, it asks only whether this process can serve."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    problems = [] if request.GET.get("only") == "web" else find_problems()
    return JsonResponse(
        {"status": "failing" if problems else "ok", "problems": problems}, status=503 if problems else 200
    )


class ApiRoot(APIView):
    @extend_schema(operation_id="root", responses=OpenApiTypes.OBJECT)
    def get(self, request: Request) -> Response:
        """Where to read about the API."""
        return Response({name: reverse(f"api:{name}", request=request) for name in ("schema", "docs")})


@require_safe
def api_schema(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_describe_api(), content_type=OpenApiJsonRenderer.media_type)


@cache
def _describe_api() -> bytes:
    """Make the OpenAPI schema once: it takes about a second, and is the same for everybody."""
    with translation.override(settings.LANGUAGE_CODE):
        return bytes(OpenApiJsonRenderer().render(SchemaGenerator().get_schema(public=True)))


@csrf_exempt
def api_not_found(request: HttpRequest) -> HttpResponse:
    return JsonResponse(error_body("not-found", _("There is nothing at this address.")), status=404)
