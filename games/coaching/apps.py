from django.apps import AppConfig


class CoachingConfig(AppConfig):
    name = "games.coaching"

    def ready(self) -> None:
        from accounts import registries

        from . import personal, stream

        stream.register()
        registries.downloads["drills"] = personal.collect
        registries.erasers["drills"] = personal.erase
