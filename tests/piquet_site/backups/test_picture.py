import io

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from accounts.club.models import current_club
from accounts.club.pictures import set_picture
from tests.support.backups import run


def test_the_clubs_picture_comes_back_with_a_restore(transactional_db, home, olga, client):
    Image.new("RGB", (20, 10), "tan").save(file := io.BytesIO(), "PNG")
    set_picture(olga, SimpleUploadedFile("room.png", file.getvalue()))
    before = client.get(path := current_club().picture_url).content
    run("backup", home / "club.zip")
    set_picture(olga, None)

    run("restore", home / "club.zip", "--overwrite")

    assert (current_club().picture_url, client.get(path).content) == (path, before)
