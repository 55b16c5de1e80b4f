"""Signing up, signing in and mail."""

import sys
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

from .deployment import PIQUET_DEMO, PIQUET_HOME, PIQUET_URL

_env = environ.Env()

# Such as smtp+tls://name:password@mail.example.org:587. With none, no mail is attempted.
EMAIL_URL = "" if PIQUET_DEMO else _env.str("EMAIL_URL", default="")
if EMAIL_URL:
    try:
        vars().update(_env.email_url_config(EMAIL_URL))
    except (ValueError, ImproperlyConfigured):  # Their messages may quote the password.
        sys.exit(
            "Error: EMAIL_URL cannot be read. It looks like smtp+tls://name:password@mail.example.org:587. "
            "In a password, write # as %23, / as %2F, ? as %3F and % as %25."
        )
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = _env.str("EMAIL_FROM", default=f"piquet@{urlsplit(PIQUET_URL).hostname or 'localhost'}")

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["accounts.signin.backends.Backend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"

ACCOUNT_ADAPTER = "accounts.signin.adapter.AccountAdapter"
ACCOUNT_SIGNUP_FORM_CLASS = "accounts.signin.forms.SignupForm"
ACCOUNT_FORMS = {"reset_password_from_key": "accounts.signin.passwords.ResetForm"}
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*"]
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_PRESERVE_USERNAME_CASING = False
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
# A whole hall signs up within minutes from one address. Guessing is still limited for each account.
ACCOUNT_RATE_LIMITS = {
    "signup": "300/m/ip",
    "login": "600/m/ip",
    "login_failed": "300/m/ip,5/5m/key",
    "reset_password": "60/m/ip,5/h/key",
    "reset_password_from_key": "60/m/ip",
}
# Allauth counts attempts here, so every process must see the same cache.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.filebased.FileBasedCache",
        "LOCATION": PIQUET_HOME / "limits",
        "OPTIONS": {"MAX_ENTRIES": 10_000},
    }
}

MFA_ADAPTER = "accounts.signin.adapter.SecondFactorAdapter"
# No address is ever verified. Should somebody squat on another's, an organiser can suspend and erase the login.
MFA_ALLOW_UNVERIFIED_EMAIL = True
# A hall's laptop may have been off the network for a while, and its clock a little out.
MFA_TOTP_TOLERANCE = 1

#: The URL names that a visitor may open even when the club is for members only.
PIQUET_OPEN_ROUTES = {
    *("account_login", "account_logout", "account_signup", "mfa_authenticate", "one-time-link", "setup"),
    *("account_reset_password", "account_reset_password_done"),
    *("account_reset_password_from_key", "account_reset_password_from_key_done"),
    *("hall-code", "forget-code", "stop-mail", "calendar", "language"),
    *("rules", "rule-set", "score", "score-cards", "score-points", "api:score"),
    *("health", "manifest", "verify", "api:root", "api:schema", "api:docs"),
}
#: Those that a personal code opens as well. Each must itself ask `acting_player` whose results they are.
PIQUET_CODE_ROUTES = {
    *("my-table", "paper-table", "paper-report", "paper-confirm", "paper-pad", "paper-record"),
    *("record-game", "paper-withdraw"),
    *("disputes", "dispute-flag", "dispute-note", "dispute-withdraw"),
    *("tournament-you", "tournament-act", "tournament-line-up"),
}
