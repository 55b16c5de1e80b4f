from django.db import models
from django.utils import timezone

from accounts.players.models import Player

LENGTH = 6


class PersonalCode(models.Model):
    """A player's code, stored unhashed because the desk shows and prints it again."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="personal_code")
    code = models.CharField(max_length=LENGTH, unique=True)

    def __str__(self) -> str:
        return f"{self.code[:3]}-{self.code[3:]}"


class WrongGuess(models.Model):
    """An attempt with an unknown code. It is stored so that the limit holds across processes."""

    address = models.CharField(max_length=64)
    browser = models.CharField(max_length=40)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["address", "at"], name="guesses_by_address")]
