"""The sample club's passwords. The published one works only while no other computer can reach the site."""

from django.utils.crypto import salted_hmac

from accounts.models import User

from .cast import ORGANISER, PASSWORD, PLAYER


def set_passwords(*, on_network: bool) -> dict[str, str]:
    """Give both logins the passwords for this run, and return them. One that its user has changed is kept."""
    passwords = {}
    for username in (PLAYER, ORGANISER):
        private = _private_password(username)
        passwords[username], unwanted = (private, PASSWORD) if on_network else (PASSWORD, private)
        user = User.objects.filter(username=username).first()
        if user and user.check_password(unwanted):
            user.set_password(passwords[username])  # This also ends its sessions.
            user.save(update_fields=["password"])
    return passwords


def sign_in_help(passwords: dict[str, str]) -> list[str]:
    return [
        "This is a sample club, kept apart from your own data. Sign in",
        f"  as a player:       {PLAYER} / {passwords[PLAYER]}",
        f"  as the organiser:  {ORGANISER} / {passwords[ORGANISER]}",
    ]


def _private_password(username: str) -> str:
    """Made from this installation's secret key, so it is the same at every start."""
    digits = salted_hmac("sample club", username, algorithm="sha256").hexdigest()
    return f"{digits[:4]}-{digits[4:8]}-{digits[8:12]}"
