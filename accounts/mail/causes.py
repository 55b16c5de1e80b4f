"""Why a mail was not sent, in words that help to mend it."""

import smtplib

from django.conf import settings


def describe_failure(error: Exception) -> str:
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


def is_unknown_address(cause: str) -> bool:
    """Whether the recipient does not exist, by the detailed code (RFC 3463). A bare 550 may have other causes."""
    return cause.split()[1:2] == ["5.1.1"]


def _reply(code: int, text: bytes | str) -> str:
    return f"{code} {text.decode(errors='replace') if isinstance(text, bytes) else text}"
