"""What a phone needs to put the site on its home screen."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.http import require_safe

from accounts.club.middleware import club_of


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {
            "src": static(f"site/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": use,
        }
        for size in (192, 512)
        for use in ("any", "maskable")
    ]
    described = {
        "name": club_of(request).name,
        "lang": club_of(request).language,
        "start_url": reverse("home"),
        "display": "standalone",
        "background_color": "#f7f2e7",
        "theme_color": "#1f5c43",
        "icons": icons,
    }
    return JsonResponse(described, content_type="application/manifest+json")
