"""A tournament's results as rows for a spreadsheet. The headings are fixed words, so that it imports again."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import date

from accounts.club.models import current_club
from games.eventlog.texts import read_text
from games.models import Game
from piquet_site.core.spreadsheets import Value
from tournaments.domain.matches import Match, score_for_tie_breaks
from tournaments.domain.stages import StageView, list_groups
from tournaments.domain.standings import find_struck_out
from tournaments.domain.state import Meeting, TournamentState
from tournaments.domain.team_matches import TeamMatch
from tournaments.presenters.scores import describe_struck_out, describe_upheld
from tournaments.services.entrants import Entrant
from tournaments.services.games import context_of
from tournaments.services.labels import name_groups

from .plans import write_settings
from .sheets import Outcome, ResultRow, name_key
from .sheets.result_rows import FORFEITS, GIVEN_UP
from .steps import SIT_OUTS

_FORFEITS = {winner: outcome for outcome, winner in FORFEITS.items()}
_GIVEN_UP: dict[object, Outcome] = {how: outcome for outcome, how in GIVEN_UP.items()}
_SIT_OUTS = {why: outcome for outcome, why in SIT_OUTS.items()}
#: Written even if they are empty. The others follow them, where they are needed.
_ALWAYS = ("round", "first", "second", "first_score", "second_score", "outcome", "date", "event")


def results_rows(t: TournamentState, entrants: Mapping[str, Entrant]) -> Iterator[list[Value]]:
    """Yield a row for each game, forfeit and bye. Matches that have no result yet are left out."""
    title = read_text(t.title)
    names = name_distinctly({key: entrants[key].name for key in t.people})
    names |= name_distinctly({key: entrants[key].name for key in t.teams})
    labels = name_groups(t)
    groups = {key: labels[number] for number, group in enumerate(list_groups(t), 1) for key in group}
    seeds = {key: number for number, key in enumerate(t.bracket_seeds or t.rungs.order, 1)}
    rows: list[dict[str, Value]] = []
    for row, note in _Lister(t, entrants).list_rows():
        in_bracket = t.plan.stage.takes_challenges or t.rounds[row.round - 1].in_bracket
        teams, scores = row.teams or ("", ""), row.scores or (None, None)
        cells: dict[str, Value] = {
            "round": row.round or None,
            "first": names.get(row.first),
            "second": names.get(row.second),
            "first_score": scores[0],
            "second_score": scores[1],
            "outcome": row.outcome.value,
            "date": row.date,
            "event": title,
            "group": None if in_bracket else groups.get(row.sides[0]),
            "first_team": names.get(teams[0]),
            "second_team": names.get(teams[1]),
            "first_seed": seeds.get(row.sides[0]) if in_bracket else None,
            "second_seed": seeds.get(row.sides[1]) if in_bracket else None,
            "note": note,
            "settings": None,
        }
        rows.append(cells)
    if rows:
        rows[0]["settings"] = write_settings(
            t.plan, strict_forfeits=t.strict_forfeits, ended_early=t.ended_early
        )
    headings = [
        name for name in (rows[0] if rows else _ALWAYS) if name in _ALWAYS or any(row[name] for row in rows)
    ]
    yield list(headings)
    yield from ([row[name] for name in headings] for row in rows)


class _Lister:
    """Lists a tournament's results with ids in place of names, each with any note on its match."""

    def __init__(self, t: TournamentState, entrants: Mapping[str, Entrant]) -> None:
        self.t, self.entrants, self.struck_out = t, entrants, find_struck_out(t)
        played = Game.objects.filter(context=context_of(t)).values_list("id", "played_at")
        self.club = current_club()
        self.days = {key: self.club.day_of(at) for key, at in played if at}

    def list_rows(self) -> Iterator[tuple[ResultRow, str]]:
        t, listed = self.t, set[str]()
        day = self.club.day_of(t.plan.starts_at or t.created_at)
        for each in t.rounds:
            days = [
                self.days[game.id] for m in each.matches.values() for game in m.games if game.id in self.days
            ]
            day = min(days, default=day)
            for meeting in each.meetings.values():
                note = describe_struck_out(meeting, self.entrants, self.struck_out)
                for row in self._read_meeting(meeting):
                    listed.update(row.sides)
                    yield (
                        replace(row, round=each.number, date=row.date or day),
                        note or describe_upheld(t, meeting, self.entrants),
                    )
            for key, why in each.sheet.sit_outs.items():
                if why != "rest" or each.in_bracket:
                    listed.add(key)
                    yield self._alone(key, _SIT_OUTS[why], each.number, day), ""
        view = StageView(t)
        # Whoever has a place in the table, but no result, must still be named.
        for key in (key for key in view.contestants if listed and key not in listed):
            yield self._alone(key, Outcome.REST, 1, day), ""
        leavers = view.leavers if t.plan.has_rounds else t.withdrawn
        for key in (key for key in view.contestants if listed and key in leavers):
            yield self._alone(key, Outcome.WITHDREW, len(t.rounds), day), ""

    def _alone(self, key: str, outcome: Outcome, number: int, day: date) -> ResultRow:
        if key in self.t.teams:
            return ResultRow(0, "", "", outcome, None, number, day, teams=(key, ""))
        return ResultRow(0, key, "", outcome, None, number, day)

    def _read_meeting(self, meeting: Meeting) -> Iterator[ResultRow]:
        if not self.t.result_of(meeting):
            return
        if not isinstance(meeting, TeamMatch):
            # A challenger is first.
            is_turned = self.t.rungs.challengers.get(meeting.round) == meeting.players[1]
            yield from (row.turn() if is_turned else row for row in self._read_match(meeting))
        elif meeting.forfeit:
            yield ResultRow(0, "", "", _FORFEITS[meeting.forfeit.winner], teams=meeting.players)
        else:
            for board in self.t.boards_of(meeting):
                empty = ResultRow(0, *board.players, _FORFEITS[board.result.winner if board.result else None])
                for row in self._read_match(board.match) if board.match else [empty]:
                    yield replace(row if row.first == board.players[0] else row.turn(), teams=meeting.players)
            for match in (match for match in self.t.matches_in(meeting) if match.decider):
                yield from (replace(row.turn(), teams=meeting.players) for row in self._read_match(match))

    def _read_match(self, match: Match) -> Iterator[ResultRow]:
        result = self.t.result_of(match)
        if result is None or not result.played:
            yield ResultRow(0, *match.players, _FORFEITS[result.winner if result else None])
            return
        if result.lead is not None and self.t.strict_forfeits:
            result = score_for_tie_breaks(match, self.t.plan, result)
        for game in match.standing_games:
            if game.outcome:
                outcome = _GIVEN_UP.get((game.outcome.ending, game.outcome.winner), Outcome.PLAYED)
                # In duplicate the cards' own totals decide nothing.
                scores = game.outcome.totals if result.lead is None else result.scores
                yield ResultRow(0, *match.players, outcome, scores, date=self.days.get(game.id))


def name_distinctly(names: Mapping[str, str]) -> dict[str, str]:
    """Number namesakes, since a file knows players by name alone."""
    distinct: dict[str, str] = {}
    taken = set()
    for key, own in names.items():
        name, number = own, 1
        while name_key(name) in taken:
            number += 1
            name = f"{own} ({number})"
        taken.add(name_key(name))
        distinct[key] = name
    return distinct
