import logging
import smtplib
from collections.abc import Sequence
from datetime import timedelta
from email.utils import formataddr, parseaddr

from django.conf import settings
from django.core.mail import EmailMessage
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from accounts.club.models import current_club
from accounts.languages.choice import mail_language
from accounts.notices.letters import Letter, word_letter
from accounts.players.models import Player
from piquet_site.core.names import clean_name
from piquet_site.core.transactions import writing

from .models import RETRY_MINUTES, Mail

logger = logging.getLogger(__name__)

#: How long a mail that is given up waits for an owner to mend the cause and try again.
KEPT = timedelta(days=14)
_CAUSE_LENGTH = 300


def can_send_mail() -> bool:
    return bool(settings.EMAIL_URL)


def queue_mail(mails: Sequence[Mail]) -> None:
    """Have these sent if the transaction commits. With no mail server, do nothing."""
    if can_send_mail():
        Mail.objects.bulk_create(mails)


def queue_test_mail(to: str) -> Mail:
    reader, club = Player.objects.filter(email=to.lower()).first(), current_club()
    with translation.override(mail_language(reader, club)):
        body = _("This is a test from %(club)s. Its mail works.") % {"club": club}
        return Mail.objects.create(to=to, subject=_("A test mail"), body=f"{body}\n")


def retry_failed() -> None:
    """Make failed mail due now. One that is being sent has no recorded cause, and is left alone."""
    with writing():
        Mail.objects.failed().update(due_at=timezone.now(), attempts=0)


def deliver(mail_id: int) -> None:
    """Send a mail if it is due. Setting the time of the next attempt first keeps any other task away."""
    row = Mail.objects.filter(id=mail_id)
    with writing(lock=f"mail:{mail_id}"):
        now = timezone.now()
        if (mail := row.filter(due_at__lte=now).select_related("notice__player").first()) is None:
            return
        if mail.is_given_up and mail.cause:  # With none, its last attempt was cut short.
            row.delete()
            return
        wait = timedelta(minutes=RETRY_MINUTES[min(mail.attempts, len(RETRY_MINUTES) - 1)])
        row.update(due_at=now + wait, attempts=mail.attempts + 1, cause="")
    try:
        _compose(mail).send()
    except Exception as error:  # Whatever it is, the owner must see why the mail has not gone.
        _note_failure(mail, clean_name(_describe_failure(error))[:_CAUSE_LENGTH])
    else:
        with writing():
            row.delete()


def _note_failure(mail: Mail, cause: str) -> None:
    logger.warning("Mail %s was not sent: %s", mail.id, cause.replace(mail.to, "(the recipient)"))
    row = Mail.objects.filter(id=mail.id)
    with writing():
        row.update(cause=cause)
        if mail.attempts >= len(RETRY_MINUTES) or _is_unknown_address(cause):
            row.update(due_at=timezone.now() + KEPT, attempts=len(RETRY_MINUTES) + 1)


def _compose(mail: Mail) -> EmailMessage:
    club = current_club()
    letter = word_letter(mail.notice, club) if mail.notice else Letter(mail.subject, mail.body)
    name, address = parseaddr(settings.DEFAULT_FROM_EMAIL)
    headers = {"Auto-Submitted": "auto-generated"}
    if letter.stop_url:
        headers["List-Unsubscribe"] = f"<{letter.stop_url}>"
    if letter.stop_url.startswith("https://"):  # RFC 8058, section 3.1.
        headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    sender = formataddr((name or clean_name(club.name), address))
    return EmailMessage(clean_name(letter.subject), letter.body, sender, [mail.to], headers=headers)


def _describe_failure(error: Exception) -> str:
    """The server's own reply where there is one. It is stored and logged, so it is not translated."""
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        return "; ".join(_reply(*each) for each in error.recipients.values())
    if isinstance(error, smtplib.SMTPResponseException):
        return _reply(error.smtp_code, error.smtp_error)
    # The error's own text would quote the password.
    if (
        isinstance(error, UnicodeError)
        and not (settings.EMAIL_HOST_USER + settings.EMAIL_HOST_PASSWORD).isascii()
    ):
        return "The name or password in EMAIL_URL has a character outside ASCII, which cannot be sent."
    return f"{type(error).__name__}: {error}"


def _is_unknown_address(cause: str) -> bool:
    """Whether the recipient does not exist, by the detailed code (RFC 3463). A bare 550 may have other causes."""
    return cause.split()[1:2] == ["5.1.1"]


def _reply(code: int, text: bytes | str) -> str:
    return f"{code} {text.decode(errors='replace') if isinstance(text, bytes) else text}"
