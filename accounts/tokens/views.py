from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.signin.access import signed_in
from piquet_site.core.fields import NameField
from piquet_site.core.once import make_secret_once

from .models import ApiToken
from .services import issue_token


class TokenForm(forms.Form):
    name = NameField(label=_("What will use it?"), max_length=60)


@login_required
@never_cache
def tokens(request: HttpRequest) -> HttpResponse:
    user, form, secret = signed_in(request), TokenForm(request.POST or None), ""
    if form.is_valid():
        secret = make_secret_once(request, lambda: issue_token(user, form.cleaned_data["name"]))
        if not secret:
            messages.info(
                request, _("That token was made already. If you missed it, revoke it and make another.")
            )
        form = TokenForm()
    context = {"form": form, "secret": secret, "tokens": ApiToken.objects.filter(user=user)}
    return render(request, "accounts/tokens.html", context)


@login_required
@require_POST
def revoke(request: HttpRequest, token_key: str) -> HttpResponse:
    ApiToken.objects.filter(user=signed_in(request), token_key=token_key).delete()
    return redirect("tokens")
