from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class TournamentsConfig(AppConfig):
    name = "tournaments"
    verbose_name = _("Tournaments and leagues")

    def ready(self) -> None:
        from accounts import registries
        from games.services import contexts, verifying

        from . import stream
        from .files import stream as import_stream
        from .ladders import stream as ladder_stream
        from .leagues import stream as league_stream
        from .leagues.services.audience import find_league_audience
        from .reports.checking import check_report
        from .services import personal, sections, tags
        from .services.audience import find_tournament_audience
        from .services.context import TournamentContext
        from .services.games import CONTEXT
        from .web import player_page

        stream.register()
        # Leagues first: erasers run in this order, and a league is locked before its divisions.
        league_stream.register()
        ladder_stream.register()
        import_stream.register()
        contexts.register(CONTEXT, TournamentContext())
        verifying.checkers["report"] = check_report
        registries.hidden_hands["tournaments"] = personal.find_coming_hands
        registries.commitments["tournaments"] = personal.name_tournaments
        registries.downloads["tournaments"] = personal.collect_entries
        registries.downloads["tags at events"] = tags.collect_noted_tags
        registries.erasers["tournaments"] = personal.withdraw_everywhere
        registries.page_sections["honours"] = registries.Section(
            "tournaments/honours.html", player_page.honours, 30
        )
        registries.audiences.update(tournament=find_tournament_audience, league=find_league_audience)
        registries.audiences["festival"] = sections.find_festival_audience
        registries.calendars["rounds"] = player_page.calendar_entries
