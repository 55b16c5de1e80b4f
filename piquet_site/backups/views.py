from django import forms
from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.http import FileResponse, HttpRequest, HttpResponseBase
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.models import Player
from accounts.signin.access import require_organiser, signed_in
from piquet_site.core.pages import admin_page, refusals_on
from piquet_site.models import BackupDownload

from . import automatic, retention, second_folder
from .download import find_refusal, prepare_download
from .status import read_status


class SecondFolderForm(forms.Form):
    folder = forms.CharField(required=False, max_length=1000)


@login_required
@never_cache
def backups(request: HttpRequest) -> HttpResponseBase:
    user = signed_in(request)
    require_organiser(user)
    named = read_status().second_folder
    form = SecondFolderForm(initial={"folder": named.path if named else ""})
    if "folder" in request.POST:
        form = SecondFolderForm(request.POST)
        if form.is_valid():
            with refusals_on(form):
                second_folder.name_folder(form.cleaned_data["folder"], by=user)
                automatic.back_up_daily()
                return redirect("backups")
    elif request.method == "POST":
        name = f"piquet-{timezone.localtime():%Y-%m-%d-%H%M}.zip"
        return FileResponse(prepare_download(user), as_attachment=True, filename=name)
    return admin_page(
        request,
        "admin/backups.html",
        _("Backups"),
        refusal=find_refusal(user),
        downloads=BackupDownload.objects.select_related("player")[:50],
        folder=automatic.folder() if settings.PIQUET_DAILY_BACKUPS else None,
        last_daily=max(retention.list_latest(automatic.folder()), default=None),
        kept=retention.KEPT,
        form=form,
        second=named,
        copies=named and second_folder.copies_in(named.path),
        named_by=named and Player.objects.filter(id=named.named_by).first(),
    )
