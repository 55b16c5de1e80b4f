from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.http import HttpRequest

from accounts.players.models import Player
from piquet_base.transactions import writing

from .models import User


class AccountAdapter(DefaultAccountAdapter):
    def save_user(self, request: HttpRequest, user: Any, form: Any, commit: bool = True) -> User:
        """Every login has a player."""
        super().save_user(request, user, form, commit=False)
        login: User = user
        with writing():
            login.player = Player.objects.create(name=form.cleaned_data["name"], email=login.email)
            login.save()
        return login
