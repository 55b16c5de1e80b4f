from django.db import models
from django.utils.translation import gettext_lazy as _
from knox.models import AbstractAuthToken
from knox.settings import CONSTANTS


class ApiToken(AbstractAuthToken):
    """Only a hash of the token is stored."""

    KEY_LENGTH: int = CONSTANTS.TOKEN_KEY_LENGTH

    name = models.CharField(_("name"), max_length=60)

    class Meta:
        ordering = ["-created"]
