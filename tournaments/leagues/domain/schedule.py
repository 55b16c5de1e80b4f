"""What a fixture is waiting for, until when, and what becomes of it then."""

from datetime import datetime, timedelta

from msgspec.structs import replace

from games.domain.terms import TimeControl
from games.engine import Seat

from .events import Offer
from .fixtures import FAIR_NOTICE, Fixture
from .plan import LeaguePlan

HOUR, DAY = timedelta(hours=1), timedelta(days=1)
#: How long the players have to sit down, from the agreed time.
TIME_TO_APPEAR = timedelta(minutes=30)
#: Downtime this near the end of a window is given back.
LAST_STRETCH = DAY
_LEAST_BANK = 6 * HOUR


def fit_slow_game(left: timedelta, games: int) -> tuple[TimeControl, int] | None:
    """Choose a game's clock, and the seconds to sit down to it, so that all `games` end in the time `left`."""
    share = left / games
    bank = share * 2 / 5
    unit = DAY if bank >= 2 * DAY else HOUR
    bank = bank // unit * unit
    if bank < _LEAST_BANK:
        return None
    return TimeControl(int(bank.total_seconds())), int(((share - 2 * bank) // HOUR * HOUR).total_seconds())


def drop_lapsed_offers(fixture: Fixture, plan: LeaguePlan, now: datetime) -> Fixture:
    """Keep only what could still be accepted: times to come, and a slow game that would fit."""
    slow_fits = fit_slow_game(fixture.closes_at - now, plan.games) is not None

    def trim(offer: Offer) -> Offer | None:
        times, slow = tuple(time for time in offer.times if time > now), offer.slow and slow_fits
        return replace(offer, times=times, slow=slow) if times or slow else None

    return replace(fixture, offers=tuple(offer and trim(offer) for offer in fixture.offers))


def waits_for_organiser(fixture: Fixture, plan: LeaguePlan, unreachable: list[Seat]) -> bool:
    """Whether a fixture that is never played is left to an organiser, rather than forfeited.

    Nobody forfeits for ignoring an offer that they could not see, as the `unreachable` cannot. If both offered,
    a double forfeit would let a player cost a rival the point by offering times and accepting none.
    """
    if plan.overdue == "organiser" or unreachable:
        return True
    is_unclear = fixture.unseen_offer or len(fixture.willing) == 2
    return plan.overdue == "offered" and fixture.stood_up is None and is_unclear


def had_short_notice(fixture: Fixture, came: Seat | None, now: datetime) -> bool:
    """Whether a time was missed by the player who offered it, who may not yet know that it was accepted."""
    agreed, accepted_at = fixture.agreed, fixture.accepted_at
    return bool(agreed and accepted_at and came in (None, agreed.seat) and now < accepted_at + FAIR_NOTICE)


def is_still_arranged(fixture: Fixture, now: datetime) -> bool:
    """Whether its agreed time is still to come; or with none, whether an offer could still be accepted."""
    if fixture.agreed:
        return fixture.agreed.starts_at > now
    return any(offer.slow or max(offer.times) > now for offer in fixture.offers if offer)


def find_default_winner(fixture: Fixture, plan: LeaguePlan) -> Seat | None:
    """Who gets a fixture that is never played. With None, both forfeit."""
    if fixture.stood_up is not None:
        return fixture.stood_up
    if fixture.challenger is not None and not (fixture.willing or fixture.accepted_at):  # It went unanswered.
        return fixture.challenger
    return min(fixture.willing) if plan.overdue == "offered" and len(fixture.willing) == 1 else None


def reminder_at(fixture: Fixture) -> datetime | None:
    """An hour before an agreed time; or, with none agreed, while an offer would still be in good time."""
    if fixture.is_online or fixture.overdue:
        return None
    if fixture.appointment:
        due = fixture.appointment.starts_at - HOUR
    else:
        due = fixture.closes_at - min(3 * DAY, (fixture.closes_at - fixture.opened_at) / 2)
    return None if due in fixture.reminded else due


def due_at(fixture: Fixture) -> datetime | None:
    """When an open fixture next needs the sweep: for a reminder, its agreed time or its deadline."""
    appointment = fixture.appointment.starts_at if fixture.appointment else None
    deadline = None if fixture.overdue else fixture.closes_at
    return min(filter(None, (reminder_at(fixture), appointment, deadline)), default=None)
