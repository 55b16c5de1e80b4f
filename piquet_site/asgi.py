"""The web application: `uvicorn piquet_site.asgi:application`."""

import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "piquet_site.settings")
_django = get_wsgi_application()

from .server.collector import tune_collector  # noqa: E402
from .server.web import WebApplication  # noqa: E402  Needs Django set up.

application = WebApplication(_django)
tune_collector()
