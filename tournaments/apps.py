from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class TournamentsConfig(AppConfig):
    name = "tournaments"
    verbose_name = _("Tournaments and leagues")

    def ready(self) -> None:
        from games.eventlog import store
        from games.play import contexts
        from games.play.stream import GAME

        from .conduct import personal
        from .conduct.context import TournamentContext
        from .conduct.duplicate_ratings import rate_again
        from .conduct.games import CONTEXT
        from .conduct.stream import TOURNAMENT
        from .conduct.tasks import wake_tournament
        from .leagues import wiring as leagues
        from .public import wiring as public

        store.register(TOURNAMENT)
        contexts.register(CONTEXT, TournamentContext())
        GAME.listeners.append(wake_tournament)
        TOURNAMENT.listeners.append(rate_again)
        leagues.connect()  # First: erasers run in this order, and a league is locked before its divisions.
        personal.connect()
        public.connect()
