from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = _("Games")

    def ready(self) -> None:
        from accounts import registries
        from accounts.ratings.parameters import RATED_RULE_SETS, RatedRuleSet

        from . import stream
        from .eventlog import guard
        from .eventlog.models import Text
        from .presenters.skill import collect_skill
        from .rulesets import find_rule_sets
        from .services import personal
        from .services.ratings import read_results
        from .services.replay_access import find_hidden_hands
        from .web import player_page

        for name, rule_set in find_rule_sets().items():
            RATED_RULE_SETS[name] = RatedRuleSet(rule_set.label, rule_set.rating)
        stream.register()
        post_migrate.connect(guard.install, sender=self)
        registries.typed_texts["log"] = lambda ids: {
            text.id: str(text) for text in Text.objects.filter(id__in=ids)
        }
        registries.hidden_hands["games"] = find_hidden_hands
        registries.results["games"] = read_results
        registries.page_sections["record"] = registries.Section(
            "games/rating/record.html", player_page.record, 10
        )
        registries.page_sections["skill"] = registries.Section(
            "games/skill/skill.html", player_page.skill, 60
        )
        registries.page_sections["results"] = registries.Section(
            "games/rating/results.html", player_page.results, 90
        )
        registries.downloads["games"] = personal.collect_games
        registries.downloads["texts"] = personal.collect_texts
        registries.downloads["skill"] = collect_skill
        registries.commitments["games"] = personal.name_casual_games
        registries.erasers["games"] = personal.erase
