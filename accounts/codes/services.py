import re
from collections.abc import Iterable
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.players.models import Player, Status
from piquet_site.core import ids
from piquet_site.core.errors import Refusal
from piquet_site.core.transactions import writing

from .models import LENGTH, PersonalCode, WrongGuess

# Only wrong codes count, so a hall behind one address stays far below its limit, and one fumbling phone
# stops at its own. At the address's limit, hitting any of 100 codes takes about two years.
WINDOW = timedelta(minutes=10)
WRONG_A_BROWSER = 10
WRONG_AN_ADDRESS = 100


class TooManyGuesses(Refusal):
    status = 429


def codes_of(players: Iterable[Player]) -> dict[str, str]:
    """Each person's code by player id, as it is printed: "K7M-2QX". Codes are made as they are first needed."""
    wanted = {player.id for player in players if not player.bot and player.status != Status.ERASED}
    codes = PersonalCode.objects.in_bulk(wanted)
    while missing := wanted - codes.keys():
        # A code that is taken, or a player served meanwhile, is a conflict; either way, look again.
        fresh = [PersonalCode(player_id=each, code=ids.new_id()[:LENGTH].upper()) for each in missing]
        with writing():
            PersonalCode.objects.bulk_create(fresh, ignore_conflicts=True)
        codes = PersonalCode.objects.in_bulk(wanted)
    return {player_id: str(code) for player_id, code in codes.items()}


def replace_code(player: Player) -> None:
    """Give the person a new code. The old ones stop working at once, in every browser."""
    with writing():
        PersonalCode.objects.filter(Q(player=player) | Q(player__merged_into=player)).delete()
        codes_of([player])


def holder_of(code: str) -> Player | None:
    """Find the player whom a code belongs to. A merged record's code acts for the main record."""
    plain = re.sub(r"[^0-9A-Z]", "", code.upper())
    record = Player.objects.filter(personal_code__code=plain).select_related("merged_into").first()
    player = record and (record.merged_into or record)
    return player if player and player.is_active else None


def try_code(code: str, *, address: str, browser: str) -> Player | None:
    """Find a code's holder, and count wrong guesses. Past the limit even a right code is refused."""
    with writing(lock=f"codes:{address}"):
        now = timezone.now()
        recent = Q(at__gt=now - WINDOW, at__lte=now)  # The clock may have been set back.
        wrong = list(WrongGuess.objects.filter(recent, address=address).values_list("browser", flat=True))
        if len(wrong) >= WRONG_AN_ADDRESS or wrong.count(browser) >= WRONG_A_BROWSER:
            raise TooManyGuesses(
                "too-many-guesses",
                _("Too many wrong codes. Wait ten minutes, or give your result to the desk."),
            )
        if (player := holder_of(code)) is None:
            WrongGuess.objects.exclude(at__range=(now - WINDOW, now + WINDOW)).delete()
            WrongGuess.objects.create(address=address, browser=browser)
    return player
