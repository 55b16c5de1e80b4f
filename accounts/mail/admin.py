"""The owner's page for mail: what is not going out and why, and a test."""

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from accounts.signin.access import require_owner, signed_in
from piquet_site.core.once import acts_once
from piquet_site.core.pages import admin_page

from . import services
from .models import Mail

_LISTED = 50


class SendTestForm(forms.Form):
    to = forms.EmailField(label=_("Send a test mail to"), max_length=254)


@acts_once
def mail_page(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    require_owner(user)
    if "retry" in request.POST:
        services.retry_failed()
        messages.success(request, _("They will be tried again now."))
        return redirect(request.path)
    form = SendTestForm(request.POST or None, initial={"to": user.email})
    if services.can_send_mail() and form.is_valid():
        request.session["test_mail"] = services.queue_test_mail(form.cleaned_data["to"]).id
        return redirect(f"{request.path}?test")
    test_id = request.session.get("test_mail", 0) if "test" in request.GET else 0
    context = {
        "can_send": services.can_send_mail(),
        "server": f"{settings.EMAIL_HOST}:{settings.EMAIL_PORT}",
        "sender": settings.DEFAULT_FROM_EMAIL,
        "form": form,
        "is_testing": bool(test_id),
        "test": Mail.objects.filter(id=test_id).first(),
        "failed": Mail.objects.failed().order_by("-id")[:_LISTED],
        "count": Mail.objects.failed().count(),
    }
    return admin_page(request, "accounts/admin/mail.html", _("Mail"), **context)
