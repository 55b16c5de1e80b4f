"""Where the data lives and how the site is reached: all that differs between a laptop and a server."""

import os
import sys
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
import platformdirs

from piquet_site.core.keys import read_key

_env = environ.Env()

PIQUET_DEMO = _env.bool("PIQUET_DEMO", default=False)
_home = os.environ.get("PIQUET_HOME") or platformdirs.user_data_dir("piquet", appauthor=False)
PIQUET_HOME = Path(_home).expanduser().resolve() / ("demo" if PIQUET_DEMO else "")
try:
    PIQUET_HOME.mkdir(mode=0o700, parents=True, exist_ok=True)
    SECRET_KEY = read_key(PIQUET_HOME / "secret.key")
except OSError as error:
    sys.exit(
        f"Error: Piquet cannot keep its data in {PIQUET_HOME}: {error.strerror}. "
        "Set PIQUET_HOME to another folder."
    )
DEBUG = False


def _real_club(name: str) -> str:
    """A variable that the sample club ignores, so that it can never touch a real club's services."""
    return "" if PIQUET_DEMO else str(_env.str(name, default=""))


# The public address. Without one, `serve` fills in the address that it listens on.
PIQUET_URL = _real_club("PIQUET_URL").rstrip("/")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if PIQUET_URL:
    ALLOWED_HOSTS.append(urlsplit(PIQUET_URL).hostname or "")
    CSRF_TRUSTED_ORIGINS = [PIQUET_URL]
# Phones reach a laptop by plain HTTP, where a secure cookie would never be sent.
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = PIQUET_URL.startswith("https://")
SECURE_REDIRECT_EXEMPT = ["^healthz$"]
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if SECURE_SSL_REDIRECT else 0
# HSTS for subdomains, and preloading, would bind names that belong to the club and not to us.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
# Browsers share cookies between ports, so the sample club must not sign anyone out of the real one.
SESSION_COOKIE_NAME = "piquet_demo" if PIQUET_DEMO else "piquet"

_database: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": PIQUET_HOME / "piquet.sqlite3"}
if _url := _real_club("DATABASE_URL"):
    _database = _env.db_url_config(_url)
if _database["ENGINE"].endswith("sqlite3"):
    _database["CONN_MAX_AGE"] = None
    _database["OPTIONS"] = {
        # A deferred transaction that later writes fails at once when another writer is busy.
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    }
else:
    _database["CONN_HEALTH_CHECKS"] = True
    # One for each of a web process's threads: 12 for pages, 8 for sockets, and the heartbeat.
    _database.setdefault("OPTIONS", {})["pool"] = {"min_size": 1, "max_size": 21, "timeout": 5}
DATABASES = {"default": _database}
PIQUET_DAILY_BACKUPS = not (_url or PIQUET_DEMO)

_broker = _real_club("CELERY_BROKER_URL")
CELERY_BROKER_URL = _broker or "memory://localhost/"
CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, float] = (
    # A send to a broker that is away or frozen must fail soon. Workers reconnect by the setting below.
    {"max_retries": 0, "socket_timeout": 2, "socket_connect_timeout": 2}
    if _broker
    else {"polling_interval": 0.05}
)
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
# Without a limit the consumer never stalls on prefetch, which on the in-memory broker costs seconds each time.
CELERY_WORKER_PREFETCH_MULTIPLIER = 4 if _broker else 0
CELERY_BEAT_SCHEDULER = "piquet_site.celery:MonotonicScheduler"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "piquet_site.logs.DiscreetFormatter",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},
}
