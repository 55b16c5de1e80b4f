"""Signing up, signing in and mail."""

from urllib.parse import urlsplit

import environ

from .deployment import PIQUET_DEMO, PIQUET_URL

_env = environ.Env()

# Such as smtp+tls://name:password@mail.example.org:587. With none, no mail is attempted.
EMAIL_URL = "" if PIQUET_DEMO else _env.str("EMAIL_URL", default="")
if EMAIL_URL:
    vars().update(_env.email_url_config(EMAIL_URL))
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = _env.str("EMAIL_FROM", default=f"piquet@{urlsplit(PIQUET_URL).hostname or 'localhost'}")

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"

ACCOUNT_ADAPTER = "accounts.signin.adapter.AccountAdapter"
ACCOUNT_SIGNUP_FORM_CLASS = "accounts.signin.forms.SignupForm"
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*"]
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_PRESERVE_USERNAME_CASING = False
ACCOUNT_SESSION_REMEMBER = True
# A whole hall signs up within minutes from one address. Guessing is still limited for each account.
ACCOUNT_RATE_LIMITS = {"signup": "300/m/ip", "login": "600/m/ip", "login_failed": "300/m/ip,5/5m/key"}
