from . import health
from .backups.automatic import back_up_daily
from .core.deadlines import sweep


@sweep(every=health.PULSE_SECONDS)
def sweep_pulse() -> None:
    health.note_pulse()


@sweep(every=60)
def sweep_backups() -> None:
    back_up_daily()
