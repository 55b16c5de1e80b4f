"""What players are told of their own accounts."""

from typing import ClassVar

import msgspec
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from .messages import Message, Names, message


class AccountNews(Message, frozen=True):
    """One sentence. Each field is the id of a player whom it names."""

    sentence: ClassVar[StrOrPromise]

    def word(self, names: Names) -> str:
        fields = msgspec.structs.asdict(self)
        return self.sentence % {field: names[player_id] for field, player_id in fields.items()}


@message("account.approved", kind="account")
class Approved(AccountNews, frozen=True):
    sentence = _("Welcome. You are now a member of the club.")


@message("account.suspended", kind="account")
class Suspended(AccountNews, frozen=True):
    sentence = _("An organiser has suspended your membership.")


@message("account.reinstated", kind="account")
class Reinstated(AccountNews, frozen=True):
    sentence = _("Your suspension has been lifted.")


@message("account.merged", kind="account")
class Merged(AccountNews, frozen=True):
    organiser: str
    alias: str
    sentence = _("%(organiser)s merged the record of %(alias)s into yours.")


@message("account.claim_refused", kind="account")
class ClaimRefused(AccountNews, frozen=True):
    record: str
    sentence = _("An organiser did not agree that the record of %(record)s is yours.")


@message("account.second_factor_removed", kind="account")
class SecondFactorRemoved(AccountNews, frozen=True):
    owner: str
    sentence = _("%(owner)s turned off two-factor sign-in for your account.")


@message("account.link_made", kind="account")
class LinkMade(AccountNews, frozen=True):
    organiser: str
    sentence = _(
        "%(organiser)s made a one-time link to your account. If you did not ask for it, tell the club's owner."
    )


@message("account.renamed", kind="account")
class Renamed(AccountNews, frozen=True):
    organiser: str
    sentence = _("%(organiser)s changed your name. You can change it again in Settings.")


@message("account.password_set_on_server", kind="account")
class PasswordSetOnServer(AccountNews, frozen=True):
    sentence = _("Your password was replaced, on the computer that runs the club's site.")
