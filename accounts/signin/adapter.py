"""Our hooks into allauth."""

from io import BytesIO
from typing import Any

import segno
from allauth.account.adapter import DefaultAccountAdapter
from allauth.core import context
from allauth.mfa.adapter import DefaultMFAAdapter
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone, translation

from accounts.club.middleware import club_of
from accounts.club.models import Joining, current_club
from accounts.languages.choice import mail_language
from accounts.links.services import require_signup_link, use_link
from accounts.links.views import LINK_FIELD, signup_secret
from accounts.mail.models import Mail
from accounts.mail.services import queue_mail
from accounts.players.models import Player, Status
from piquet_site.core.languages import asked_language
from piquet_site.core.transactions import writing

from .models import User


class AccountAdapter(DefaultAccountAdapter):
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return club_of(request).joining != Joining.INVITATION or bool(signup_secret(request))

    def save_user(self, request: HttpRequest, user: Any, form: Any, commit: bool = True) -> User:
        """Every login has a player. Only a link gives it an existing one: an address is not proof of anything."""
        super().save_user(request, user, form, commit=False)
        login: User = user
        secret = signup_secret(request)
        with writing(lock="links"):
            link = require_signup_link(secret) if secret else None
            player = (link and link.player) or Player()
            player.name, player.email = form.cleaned_data["name"], login.email
            player.browsed_language = asked_language(request)  # For the mail that approves them.
            if not link and club_of(request).joining != Joining.OPEN:
                player.status = Status.WAITING
            player.save()
            if link:
                use_link(secret, player)
            login.player, login.is_active = player, player.is_active
            login.handed_over_at = timezone.now()
            login.save()
        request.session.pop(LINK_FIELD, None)
        return login

    def respond_user_inactive(self, request: HttpRequest, user: Any) -> HttpResponse:
        """Say why the login is inactive. The password has been checked by now, so this leaks nothing."""
        return render(request, "accounts/inactive.html", {"player": user.player})

    def format_email_subject(self, subject: str) -> str:
        return subject

    def send_mail(self, template_prefix: str, email: str, details: dict[str, Any]) -> None:
        club = current_club()
        site = {"name": club.name, "domain": context.request.get_host()}
        details = {"request": context.request, "email": email, "current_site": site, **details}
        user = details.get("user")
        with translation.override(mail_language(user.player if user else None, club)):
            message = self.render_mail(template_prefix, email, details)
        queue_mail([Mail(to=email, subject=str(message.subject), body=str(message.body))])


class SecondFactorAdapter(DefaultMFAAdapter):
    def get_totp_issuer(self) -> str:
        return current_club().name

    def build_totp_svg(self, url: str) -> str:
        """Draw the QR code on white, since it cannot be scanned from a dark page."""
        svg = BytesIO()
        segno.make(url).save(svg, kind="svg", light="#fff", omitsize=True)
        return svg.getvalue().decode()
