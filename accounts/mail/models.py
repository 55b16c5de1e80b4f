from django.db import models
from django.utils import timezone

#: The wait after each failed attempt: about a day in all. The first outlasts any one attempt.
RETRY_MINUTES = (2, 3, 5, 10, 20, 40, 80, 160, 320, 640)


class MailQuerySet(models.QuerySet["Mail"]):
    def failed(self) -> "MailQuerySet":
        return self.exclude(cause="")


class Mail(models.Model):
    """A mail that has yet to be sent. The row goes when it has been, or some weeks after trying is given up."""

    to = models.EmailField()
    #: Both are empty in the mail of a notice, which is worded as it is sent.
    subject = models.TextField()
    body = models.TextField()
    #: A notice that is withdrawn takes its unsent mail with it.
    notice = models.OneToOneField("accounts.Notice", models.CASCADE, null=True, related_name="mail")
    due_at = models.DateTimeField(default=timezone.now, db_index=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    #: Why the last attempt failed.
    cause = models.TextField(blank=True)

    objects = MailQuerySet.as_manager()

    @property
    def is_given_up(self) -> bool:
        """Whether no more attempts will be made. If so, `due_at` is when the row is deleted."""
        return self.attempts > len(RETRY_MINUTES)
