from collections.abc import Iterable, Mapping

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, QueryDict
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from accounts.players.services import players_by_id
from accounts.signin.access import signed_in
from piquet_site.core.pages import admin_page, page_of
from tournaments.presenters.standings import read_standings
from tournaments.services.advance import require_director
from tournaments.services.queries import find_tournament

from .reading import Happening, read_history, sign


class FilterForm(forms.Form):
    def __init__(self, data: QueryDict, players: Mapping[str, Player], rounds: Iterable[int]) -> None:
        super().__init__(data)
        self.fields = {
            "player": forms.ChoiceField(
                label=_("Player"), required=False, choices=[("", _("Everybody")), *players.items()]
            ),
            "round": forms.TypedChoiceField(
                label=_("Round"),
                required=False,
                coerce=int,
                choices=[("", _("All")), *((n, n) for n in rounds)],
            ),
            "changes": forms.BooleanField(label=_("Only changes and overrides"), required=False),
        }
        self.full_clean()

    def admits(self, happening: Happening) -> bool:
        """A filter that is not valid is left out, and the form says so."""
        told, wanted = happening.told, self.cleaned_data
        return (
            (not wanted.get("player") or wanted["player"] in told.players)
            and (not wanted.get("round") or wanted["round"] in told.rounds)
            and (not wanted.get("changes") or told.change is not None)
        )


@login_required
def history_page(request: HttpRequest, slug: str) -> HttpResponse:
    """For organisers and the tournament's own directors, since it shows drafts and typed reasons."""
    tournament, t = find_tournament(slug)
    require_director(t, signed_in(request))
    players, asked = players_by_id(t.entries), request.GET.get("at", "")[:9]
    as_of = int(asked) if asked.isdecimal() else None
    happenings, then = read_history(t.id, as_of)
    form = FilterForm(request.GET, players, sorted({n for each in happenings for n in each.told.rounds}))
    page = page_of(request, list(filter(form.admits, happenings)), 50)
    return admin_page(
        request,
        "tournaments/history.html",
        _("History"),
        tournament=tournament,
        form=form,
        page=page,
        lines=sign(list(page)),
        chosen=form.cleaned_data.get("player"),
        as_of=as_of,
        standings=then and read_standings(then, players_by_id(then.entries)),
    )
