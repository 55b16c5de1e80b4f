from collections.abc import Mapping, Sequence

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, QueryDict
from django.utils.translation import gettext_lazy as _

from accounts.players.services import players_by_id
from accounts.signin.access import signed_in
from piquet_site.core.pages import admin_page, page_of
from tournaments.presenters.standings import read_standings
from tournaments.services.entrants import Entrant, entrants_by_id
from tournaments.services.queries import find_tournament
from tournaments.services.writing import require_director

from .reading import read_items
from .timeline import Filter, load_timeline


class FilterForm(forms.Form):
    def __init__(self, data: QueryDict, players: Mapping[str, Entrant], rounds: Sequence[int]) -> None:
        super().__init__(data)
        self.fields = {
            "player": forms.ChoiceField(
                label=_("Player"), required=False, choices=[("", _("Everybody")), *players.items()]
            ),
            "round": forms.TypedChoiceField(
                label=_("Round"),
                required=False,
                coerce=int,
                choices=[("", _("Every round")), *((n, n) for n in rounds)],
            ),
            "changes": forms.BooleanField(label=_("Only changes and overrides"), required=False),
        }
        if not rounds:
            del self.fields["round"]
        self.full_clean()

    @property
    def filters(self) -> list[Filter]:
        """Those that are set. One that is not valid is left out, and the form says so."""
        return [(name, value) for name, value in self.cleaned_data.items() if value]


@login_required
def history_page(request: HttpRequest, slug: str) -> HttpResponse:
    """Show the history, which has drafts and typed reasons, to organisers and the tournament's directors."""
    tournament, t = find_tournament(slug)
    require_director(t, signed_in(request))
    timeline, asked = load_timeline(t.id), request.GET.get("at", "")[:9]
    as_of = int(asked) if asked.isdecimal() else None
    then = next((step.after for step in timeline.replay([as_of] if as_of else [])), None)
    players = players_by_id(timeline.players)
    entrants = (
        entrants_by_id(t) if t.teams else {key: player for key, player in players.items() if key in t.entries}
    )
    form = FilterForm(request.GET, entrants, timeline.rounds)
    page = page_of(request, timeline.find(form.filters), 50)
    return admin_page(
        request,
        "tournaments/history.html",
        _("History"),
        tournament=tournament,
        form=form,
        page=page,
        lines=read_items(timeline, list(page), players),
        chosen=form.cleaned_data.get("player"),
        as_of=as_of,
        standings=then and read_standings(then, entrants_by_id(then) if then.teams else players),
    )
