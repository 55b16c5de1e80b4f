"""Times as the club's clock shows them, which twice a year skips or repeats an hour."""

from datetime import UTC, date, datetime, time, timedelta, tzinfo

WEEK = timedelta(days=7)


def find_instants(wall: datetime, zone: tzinfo) -> list[datetime]:
    """List the instants at which the clock shows `wall`: none if it skips that time, two if it repeats it."""
    readings = {wall.replace(tzinfo=zone, fold=fold).astimezone(UTC) for fold in (0, 1)}
    return sorted(instant for instant in readings if read_clock(instant, zone) == wall)


def read_clock(instant: datetime, zone: tzinfo) -> datetime:
    return instant.astimezone(zone).replace(tzinfo=None, fold=0, second=0, microsecond=0)


def next_showing(clock: time, after: datetime, day: date | None = None) -> datetime:
    """Return that time on `day`, or with no day its first occurrence after `after`."""
    wall = datetime.combine(day or after.date(), clock)
    return wall if day or wall > after else wall + timedelta(days=1)


def repeat_weekly(first: datetime, count: int) -> list[datetime]:
    """List the same time on the clock in each of the next weeks."""
    return [first + WEEK * week for week in range(1, count + 1)]
