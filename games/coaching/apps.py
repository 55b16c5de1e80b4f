from django.apps import AppConfig


class CoachingConfig(AppConfig):
    name = "games.coaching"

    def ready(self) -> None:
        from accounts import registries
        from games.domain.play import GAME
        from games.domain.state import PRACTICE
        from games.eventlog import store
        from games.services import contexts

        from . import personal, practice, search

        contexts.register(PRACTICE, practice.PracticeContext())
        store.subscribe(GAME, search.drop_after_ruling)
        registries.downloads["drills"] = personal.collect
        registries.erasers["drills"] = personal.erase
