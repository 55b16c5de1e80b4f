from django.db import models
from django.utils.translation import gettext_lazy as _
from knox.models import AbstractAuthToken


class ApiToken(AbstractAuthToken):
    """Only a hash of the token is stored."""

    name = models.CharField(_("name"), max_length=60)

    class Meta:
        ordering = ["-created"]
