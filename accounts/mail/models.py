from django.db import models
from django.utils import timezone


class Mail(models.Model):
    """A mail that has yet to be sent. The row goes when it has been, or when trying is given up."""

    to = models.EmailField()
    #: Both are empty in the mail of a notice, which is worded as it is sent.
    subject = models.TextField()
    body = models.TextField()
    #: A notice that is withdrawn takes its unsent mail with it.
    notice = models.OneToOneField("accounts.Notice", models.CASCADE, null=True, related_name="mail")
    due_at = models.DateTimeField(default=timezone.now, db_index=True)
    attempts = models.PositiveSmallIntegerField(default=0)
