from accounts.signin.models import User

from .models import ApiToken


def issue_token(user: User, name: str) -> str:
    """Create a token and return it. It cannot be read again later."""
    _, secret = ApiToken.objects.create(user=user, name=name, expiry=None)
    return str(secret)


def revoke_all_tokens(user: User) -> int:
    """Revoke the user's tokens, and return how many there were."""
    return ApiToken.objects.filter(user=user).delete()[0]
