import logging
import smtplib
from collections.abc import Sequence
from datetime import timedelta
from email.utils import formataddr, parseaddr

from django.conf import settings
from django.core.mail import EmailMessage
from django.db.models import F
from django.utils import timezone

from accounts.club.models import current_club
from accounts.notices.letters import Letter, word_letter
from piquet_base.transactions import writing

from .models import Mail

logger = logging.getLogger(__name__)

#: The wait after each failed attempt: about a day in all. The first outlasts any one attempt.
RETRY_MINUTES = (2, 3, 5, 10, 20, 40, 80, 160, 320, 640)


def can_send_mail() -> bool:
    return bool(settings.EMAIL_URL)


def queue_mail(mails: Sequence[Mail]) -> None:
    """Have these sent if the transaction commits. With no mail server, do nothing."""
    if can_send_mail():
        Mail.objects.bulk_create(mails)


def deliver(mail_id: int) -> None:
    """Send a mail if it is due. Setting the time of the next attempt first keeps any other task away."""
    with writing(lock=f"mail:{mail_id}"):
        now = timezone.now()
        row = Mail.objects.filter(id=mail_id, due_at__lte=now)
        if (mail := row.select_related("notice__player").first()) is None:
            return
        if mail.attempts >= len(RETRY_MINUTES):
            logger.error("Gave up on mail %s after %s attempts.", mail_id, mail.attempts)
            row.delete()
            return
        row.update(due_at=now + timedelta(minutes=RETRY_MINUTES[mail.attempts]), attempts=F("attempts") + 1)
    try:
        _compose(mail).send()
    except (OSError, ValueError) as error:
        logger.warning("Mail %s was not sent: %s", mail_id, type(error).__name__)
        if not _is_hopeless(error):
            return
    with writing():
        Mail.objects.filter(id=mail_id).delete()


def _compose(mail: Mail) -> EmailMessage:
    club = current_club()
    letter = word_letter(mail.notice, club) if mail.notice else Letter(mail.subject, mail.body)
    name, address = parseaddr(settings.DEFAULT_FROM_EMAIL)
    headers = {"Auto-Submitted": "auto-generated"}
    if letter.stop_url:
        headers["List-Unsubscribe"] = f"<{letter.stop_url}>"
        headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    sender = formataddr((name or _one_line(club.name), address))
    return EmailMessage(_one_line(letter.subject), letter.body, sender, [mail.to], headers=headers)


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _is_hopeless(error: Exception) -> bool:
    """Whether the address itself is at fault, so that trying again cannot help."""
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        return all(code >= 500 for code, _ in error.recipients.values())
    return not isinstance(error, OSError)
