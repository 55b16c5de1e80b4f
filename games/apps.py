from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = _("Games")

    def ready(self) -> None:
        from accounts import registries

        from .disputes import wiring as disputes
        from .eventlog import guard, store
        from .eventlog.models import Text
        from .hands import find_hidden_hands
        from .paper import wiring as paper
        from .personal import wiring as personal
        from .play.stream import GAME
        from .play.tasks import wake_computer
        from .proofs.notices import send_receipt
        from .rating import wiring as rating
        from .review.services import follow_rulings

        post_migrate.connect(guard.install, sender=self)
        registries.typed_texts["log"] = lambda ids: {
            text.id: str(text) for text in Text.objects.filter(id__in=ids)
        }
        registries.hidden_hands["games"] = find_hidden_hands
        store.register(GAME)
        disputes.connect()
        paper.connect()
        GAME.listeners.extend([wake_computer, follow_rulings, send_receipt])
        rating.connect()
        personal.connect()
