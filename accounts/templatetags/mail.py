from django import template

from accounts.mail.models import Mail
from accounts.mail.services import can_send_mail
from accounts.signin.models import User

register = template.Library()


@register.simple_tag
def mail_in_trouble(user: User) -> Mail | None:
    """The latest mail that failed, for an owner to know of."""
    return Mail.objects.failed().last() if user.is_owner and can_send_mail() else None
