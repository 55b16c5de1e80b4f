"""The club's picture. What is uploaded is decoded and written afresh, so nothing but its pixels is ever served."""

import hashlib
import io

from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext as _
from PIL import Image, ImageOps

from accounts.signin.access import require_owner
from accounts.signin.models import User
from piquet_site.core import live
from piquet_site.core.errors import Refusal
from piquet_site.core.transactions import writing

from .models import CLUB_TOPIC, Club, ClubPicture

MOST_MEGABYTES, MOST_MEGAPIXELS = 5, 50
_FORMATS = ["JPEG", "PNG", "WEBP"]
_KEPT_SIZE = (1400, 1400)


def set_picture(by: User, picture: UploadedFile | None) -> None:
    """Replace the picture, or with None remove it."""
    require_owner(by)
    webp = _redraw(picture) if picture else b""
    with writing(lock="club"):
        digest = hashlib.sha256(webp).hexdigest()[:32] if webp else ""
        club, _created = Club.objects.update_or_create(id=1, defaults={"picture_digest": digest})
        ClubPicture.objects.all().delete()
        if webp:
            ClubPicture.objects.create(club=club, webp=webp)
        live.announce(CLUB_TOPIC)


def _redraw(upload: UploadedFile) -> bytes:
    limits = {"megabytes": MOST_MEGABYTES, "megapixels": MOST_MEGAPIXELS}
    too_large = Refusal(
        "too-large", _("A picture may have up to %(megabytes)s MB and %(megapixels)s megapixels.") % limits
    )
    if (upload.size or 0) > MOST_MEGABYTES * 1024 * 1024:
        raise too_large
    try:
        with Image.open(upload, formats=_FORMATS) as image:
            if image.width * image.height > MOST_MEGAPIXELS * 1_000_000:
                raise too_large
            # A scanner's 16-bit greys would be clipped to white, not scaled.
            shown = image.point(lambda grey: grey / 256).convert("L") if image.mode == "I;16" else image
            shown.thumbnail(_KEPT_SIZE)
            upright = ImageOps.exif_transpose(shown).convert("RGBA")
    except Image.DecompressionBombError as error:
        raise too_large from error
    except (OSError, SyntaxError, ValueError) as error:  # Pillow raises each of these for a damaged file.
        raise Refusal("bad-picture", _("That is not a whole JPEG, PNG or WebP picture.")) from error
    # Pillow writes no Exif unless it is given some, so a photograph's place and time stay behind.
    upright.save(written := io.BytesIO(), "WEBP", quality=82)
    return written.getvalue()
