"""Apps, middleware, templates and static files."""

import os

import django_stubs_ext

# Lets annotations such as ModelAdmin[Player] be written as they are checked.
django_stubs_ext.monkeypatch()

INSTALLED_APPS = [
    # First, so that its templates and commands win. The rest are bottom up, the order of a rebuild.
    "piquet_site",
    "piquet_site.core",
    "accounts",
    "games",
    "games.coaching",
    "tournaments",
    "piquet_site.admin_config.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "django_filters",
    "django_htmx",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "knox",
    "rest_framework",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "piquet_site.middleware.report_unlisted_proxy",
    "piquet_site.middleware.content_security_policy",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "piquet_site.core.languages.language_middleware",
    "piquet_site.limits.LimitsMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "accounts.club.cors.PublicApiCors",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "accounts.club.middleware.ClubMiddleware",
    "piquet_site.middleware.RefusalMiddleware",
    "accounts.signin.middleware.SignInMiddleware",
]

# Believed from any address, or a proxy on another machine would be redirected to HTTPS for ever. A client that
# forges it only goes without that redirect. X-Forwarded-For is believed only from FORWARDED_ALLOW_IPS.
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")

ROOT_URLCONF = "piquet_site.urls"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "accounts.club.middleware.club_context",
            ],
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "piquet_site.core.markdown",
                "piquet_site.core.tags",
            ],
        },
    }
]
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"

STATIC_URL = "/static/"
# Served straight from the installed packages, so there is no collectstatic step.
WHITENOISE_USE_FINDERS = True

TIME_ZONE = "UTC"
USE_TZ = True

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

#: Set by `serve` while it listens on all the machine's addresses and none was given, so organisers may choose.
PIQUET_ANY_ADDRESS = False

#: Seconds that a computer player waits before it moves against a person, so that play can be followed.
PIQUET_BOT_PAUSE = 0.5

#: Whether finished games are reviewed without being asked for, when the club is quiet.
PIQUET_BACKGROUND_REVIEWS = os.environ.get("PIQUET_BACKGROUND_REVIEWS") != "off"
