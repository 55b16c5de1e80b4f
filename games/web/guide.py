from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from accounts.signin.access import signed_in
from games.services import guide


@require_POST
def begin(request: HttpRequest) -> HttpResponse:
    return redirect("game", guide.begin(signed_in(request).player))
