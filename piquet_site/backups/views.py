from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.http import FileResponse, HttpRequest, HttpResponseBase
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.signin.access import require_organiser, signed_in
from piquet_base.pages import admin_page

from . import automatic
from .download import prepare_download, why_refused
from .models import BackupDownload


@login_required
@never_cache
def backups(request: HttpRequest) -> HttpResponseBase:
    user = signed_in(request)
    require_organiser(user)
    if request.method == "POST":
        name = f"piquet-{timezone.localtime():%Y-%m-%d-%H%M}.zip"
        return FileResponse(prepare_download(user).open("rb"), as_attachment=True, filename=name)
    return admin_page(
        request,
        "admin/backups.html",
        _("Backups"),
        refusal=why_refused(user),
        downloads=BackupDownload.objects.select_related("player")[:50],
        folder=automatic.folder() if settings.PIQUET_DAILY_BACKUPS else None,
        last_daily=automatic.last_daily_at(),
        kept=automatic.DAILY_KEPT,
    )
