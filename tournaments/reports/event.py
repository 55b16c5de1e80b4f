"""What a report shows of one event, with no query."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from accounts.models import Player
from tournaments.domain.awards import Holders
from tournaments.domain.state import TournamentState
from tournaments.presenters import cards, labels
from tournaments.presenters.brackets import draw_bracket
from tournaments.presenters.crosstable import draw_crosstable
from tournaments.presenters.evening import Evening
from tournaments.presenters.ladder import present_ladder
from tournaments.presenters.podium import read_podium
from tournaments.presenters.prizes import read_prizes
from tournaments.presenters.rounds import read_round
from tournaments.presenters.standings import read_standings
from tournaments.presenters.teams import read_individuals
from tournaments.projections import tournament_rows
from tournaments.services.entrants import name_teams


def present_event(
    t: TournamentState, players: Mapping[str, Player], texts: Mapping[str, str], holders: Holders
) -> dict[str, Any]:
    entrants: labels.Entrants = {**players, **name_teams(t, texts)}
    standings = read_standings(t, entrants, texts)
    event = {
        "t": t,
        "title": texts[t.title.id],
        "date": find_date(t),
        "place": t.details.place and texts[t.details.place.id],
        "summary": labels.describe_plan(t.plan),
        "podium": read_podium(t, standings),
        "standings": standings,
        "prizes": read_prizes(t, entrants, texts, holders),
        "festival": t.section and texts[t.section.festival.title.id],
    }
    if t.plan.stage.takes_challenges:
        return event | {"ladder": present_ladder(t, players)}
    event["totals"] = labels.explain_totals(t.plan)
    event["sums"] = [
        (place, [cards.explain_tie_break(place.row, column, entrants) for column in standings.columns])
        for place in standings.places
        if t.rounds and standings.columns
    ]
    if not t.plan.has_rounds:
        return event | {"games": Evening(t, entrants).results[::-1]}
    return event | {
        "trees": draw_bracket(t, entrants),
        "cross": draw_crosstable(t, standings) if t.table_rounds else None,
        "individuals": read_individuals(t, entrants) if t.teams else (),
        "rounds": [read_round(t, each, entrants, texts=texts) for each in t.rounds],
    }


def find_date(t: TournamentState) -> datetime:
    date: datetime = tournament_rows(t)[t.id]["date"]
    return date
