"""What players are told of their own accounts."""

from django.utils.translation import gettext as _

from .messages import Message, Names, message


@message("account.approved", kind="account")
class Approved(Message, frozen=True):
    def word(self, names: Names) -> str:
        return _("Welcome. You are now a member of the club.")


@message("account.suspended", kind="account")
class Suspended(Message, frozen=True):
    def word(self, names: Names) -> str:
        return _("An organiser has suspended your membership.")


@message("account.reinstated", kind="account")
class Reinstated(Message, frozen=True):
    def word(self, names: Names) -> str:
        return _("Your suspension has been lifted.")


@message("account.merged", kind="account")
class Merged(Message, frozen=True):
    organiser: str
    alias: str

    def word(self, names: Names) -> str:
        text = _("%(organiser)s merged the record of %(alias)s into yours.")
        return text % {"organiser": names[self.organiser], "alias": names[self.alias]}


@message("account.claim_refused", kind="account")
class ClaimRefused(Message, frozen=True):
    record: str

    def word(self, names: Names) -> str:
        text = _("An organiser did not agree that the record of %(name)s is yours.")
        return text % {"name": names[self.record]}


@message("account.second_factor_removed", kind="account")
class SecondFactorRemoved(Message, frozen=True):
    owner: str

    def word(self, names: Names) -> str:
        return _("%(owner)s turned off two-factor sign-in for your account.") % {"owner": names[self.owner]}


@message("account.link_made", kind="account")
class LinkMade(Message, frozen=True):
    organiser: str

    def word(self, names: Names) -> str:
        text = _(
            "%(organiser)s made a one-time link to your account. If you did not ask for it, tell the club's owner."
        )
        return text % {"organiser": names[self.organiser]}


@message("account.renamed", kind="account")
class Renamed(Message, frozen=True):
    organiser: str

    def word(self, names: Names) -> str:
        text = _("%(organiser)s changed your name. You can change it again in Settings.")
        return text % {"organiser": names[self.organiser]}


@message("account.password_set_on_server", kind="account")
class PasswordSetOnServer(Message, frozen=True):
    def word(self, names: Names) -> str:
        return _("Your password was replaced, on the computer that runs the club's site.")
