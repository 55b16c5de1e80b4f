"""Those of allauth's pages that we use. An address is changed in the settings, and never verified."""

from allauth.account import urls as allauth_urls
from django.urls import URLPattern, URLResolver, include, path

from . import views

_USED = {
    "account_change_password",
    "account_login",
    "account_logout",
    "account_reauthenticate",
    "account_reset_password_done",
    "account_reset_password_from_key",
    "account_reset_password_from_key_done",
    "account_set_password",
}

urlpatterns: list[URLPattern | URLResolver] = [
    path("signup/", views.Signup.as_view(), name="account_signup"),
    path("password/reset/", views.reset_password, name="account_reset_password"),
    *(route for route in allauth_urls.urlpatterns if getattr(route, "name", "") in _USED),
    path("2fa/", include("allauth.mfa.urls")),
]
