from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from piquet_base.pages import page_of

from .models import Player


def player_list(request: HttpRequest) -> HttpResponse:
    return render(
        request, "accounts/players.html", {"page": page_of(request, Player.objects.filter(bot=""), 100)}
    )


def player_page(request: HttpRequest, player_id: str) -> HttpResponse:
    return render(request, "accounts/player.html", {"player": get_object_or_404(Player, id=player_id)})
