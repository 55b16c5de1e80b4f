from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = _("Games")

    def ready(self) -> None:
        from .disputes import wiring
        from .eventlog import guard, store
        from .personal import wiring as personal
        from .play.stream import GAME
        from .play.tasks import wake_computer
        from .rating import wiring as rating
        from .review.services import follow_rulings

        post_migrate.connect(guard.install, sender=self)
        store.register(GAME)
        GAME.listeners.extend([wake_computer, follow_rulings])
        wiring.connect()
        rating.connect()
        personal.connect()
