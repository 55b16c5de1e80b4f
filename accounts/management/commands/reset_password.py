from typing import Any

from allauth.mfa.utils import is_mfa_enabled
from django.core.management import CommandParser

from accounts.signin.models import Role, User
from accounts.signin.passwords import set_new_password
from piquet_site.core import commands
from piquet_site.core.errors import NotFound, Refusal


class Command(commands.Command):
    help = "Give a login a new password, and print it. For an owner who cannot sign in."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username", nargs="?", help="Without one, the club's only owner.")
        parser.add_argument("--remove-second-factor", action="store_true", help="For a lost phone.")

    def handle(self, *args: Any, username: str | None, remove_second_factor: bool, **options: Any) -> None:
        user = _find_login(username)
        if not user.is_active:
            raise Refusal(
                "inactive", f"{user} cannot sign in: the player is suspended, merged or not approved."
            )
        password = set_new_password(user, remove_second_factor=remove_second_factor)
        self.stdout.write(
            f"Username: {user}\nPassword: {password}\nSign in, then choose your own in Settings."
        )
        if is_mfa_enabled(user):
            self.stdout.write(
                "The second factor is still asked for. If it is lost, add --remove-second-factor."
            )


def _find_login(username: str | None) -> User:
    owners = list(User.objects.filter(role=Role.OWNER, is_active=True).order_by("username"))
    if username is None and len(owners) == 1:
        return owners[0]
    if username and (user := User.objects.filter(username=username.lower()).first()):
        return user
    if not owners:
        raise NotFound(
            "no-owner", "This club has no owner yet. Check PIQUET_HOME, or start Piquet to set it up."
        )
    problem = f"No login is called {username!r}." if username else "Give a username."
    raise NotFound("no-login", f"{problem} The owners are: {', '.join(map(str, owners))}.")
