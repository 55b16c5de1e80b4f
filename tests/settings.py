"""The real settings, pointed away from any real club. TEST_DATABASE_URL runs the tests on PostgreSQL."""

import atexit
import os
import shutil
import tempfile

for name in ("PIQUET_DEMO", "PIQUET_URL", "CELERY_BROKER_URL", "EMAIL_URL"):
    os.environ.pop(name, None)
os.environ["PIQUET_BACKGROUND_REVIEWS"] = "off"  # Also for the servers that tests start.
os.environ["LC_ALL"] = "C.UTF-8"  # So that those servers speak English on any computer.
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")
os.environ["PIQUET_HOME"] = tempfile.mkdtemp(prefix="piquet-test-")
atexit.register(shutil.rmtree, os.environ["PIQUET_HOME"], ignore_errors=True)

from piquet_site.settings import *  # noqa: E402, F403
from piquet_site.settings import DATABASES, PIQUET_HOME  # noqa: E402

if not os.environ["DATABASE_URL"]:
    # A file, not memory: threads must contend for it as they really do.
    DATABASES["default"]["TEST"] = {"NAME": str(PIQUET_HOME / "test.sqlite3")}
    # No test here cuts the power, so none need wait for the disk.
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
PIQUET_URL = "http://testserver"
PIQUET_BOT_PAUSE = 0
PIQUET_DAILY_BACKUPS = False
WHITENOISE_AUTOREFRESH = True  # Or every test client scans all static files first.
