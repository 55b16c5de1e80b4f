from functools import cache

import segno
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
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

from accounts.signin.access import require_organiser, signed_in

from .core import network
from .core.api.errors import error_body
from .core.pages import admin_page
from .health import find_problems


def home(request: HttpRequest) -> HttpResponse:
    """Each app draws its own part of the home page, through a template tag."""
    return render(request, "home.html")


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
    return bytes(OpenApiJsonRenderer().render(SchemaGenerator().get_schema(public=True)))


@csrf_exempt
def api_not_found(request: HttpRequest) -> HttpResponse:
    return JsonResponse(error_body("not-found", _("There is nothing at this address.")), status=404)


@login_required
def choose_address(request: HttpRequest) -> HttpResponse:
    """Let an organiser choose which of a laptop's addresses the QR codes show."""
    require_organiser(signed_in(request))
    if request.method == "POST":
        network.choose_url(request.POST.get("url", ""))
        done = _(
            "QR codes and links now use %(url)s. Reload the hall screen, and print personal codes again."
        )
        messages.success(request, done % {"url": settings.PIQUET_URL})
        return redirect("address")
    return admin_page(
        request,
        "admin/address.html",
        _("Address for phones"),
        current=settings.PIQUET_URL,
        can_choose=settings.PIQUET_ANY_ADDRESS,
        offered={url: segno.make(url).svg_data_uri(scale=5, light="#fff") for url in network.offered_urls()},
    )
