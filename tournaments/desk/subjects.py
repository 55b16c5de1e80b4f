"""The thing that each action acts on. A page sends its `token` back as `seen`, and is refused if it has changed."""

from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from games.labels import show_totals
from games.models import Game
from piquet_site.core.digests import digest
from tournaments.domain import draw, drop_in, schedule
from tournaments.domain.matches import Match
from tournaments.domain.stages import list_groups
from tournaments.domain.state import Meeting, TournamentState
from tournaments.domain.team_matches import TeamMatch
from tournaments.domain.teams import find_team_match
from tournaments.services.advance import list_reached

from .access import Desk
from .labels import in_desk_order, name_meeting


@dataclass(frozen=True)
class Subject:
    token: str
    #: Its present state in words, for the refusal of a stale page.
    description: str


def of_match(desk: Desk, round: int, table: int, **rest: Any) -> Subject:
    match = desk.t.match_at(round, table)
    if match is None:
        gone = _("Round %(round)s has no table %(table)s.") % {"round": round, "table": table}
        return _subject(desk, None, gone if desk.t.plan.has_rounds else _("That match was called off."))
    games = [
        (game.id, game.closing_sequence, game.reported_first, game.reported_second, game.disputed)
        for game in desk.games_of(match)
    ]
    return _subject(desk, (match.players, match.forfeit, games), describe_match(desk, match))


def of_round(desk: Desk, **rest: Any) -> Subject:
    """Take the draft as the subject, or the last round if there is no draft."""
    t = desk.t
    if t.draft:
        words = _("Round %d has another draft, which is now on the desk.") % t.draft.sheet.round
        return _subject(desk, t.draft.sheet, words)
    if not t.rounds:
        return _subject(desk, None, _("No round is paired."))
    tables = [(match.key, match.players) for match in t.rounds[-1].meetings.values()]
    return _subject(desk, tables, _("Round %d is published, as it is now on the desk.") % len(t.rounds))


def of_player(desk: Desk, player: str, **rest: Any) -> Subject:
    """Take a player's status, seating and unfinished matches as the subject."""
    if (entry := desk.t.entries.get(player)) is None:
        return _subject(desk, None, _("That player has not entered this tournament."))
    matches = [match for match in desk.t.unfinished if player in map(desk.t.entrant_of, match.players)]
    facts = entry.status, entry.seating, [(match.key, match.players) for match in matches]
    words = _("Choose %s again to see how they stand.") % desk.players[player]
    return _subject(desk, facts, " ".join([*(describe_match(desk, match) for match in matches), words]))


def of_ruling(desk: Desk, **rest: Any) -> Subject:
    """Take what a replay would change as the subject, with the results that it would annul."""
    seeds, changes = schedule.find_replay(desk.t)
    matches = [of_match(desk, *match.key).token for match in list_reached(desk.t, changes)]
    words = _("The top of the desk says whether anything is left to rule on.")
    return _subject(desk, (seeds, changes, matches), words)


def of_tie(desk: Desk, **rest: Any) -> Subject:
    return _subject(
        desk, schedule.find_open_tie(desk.t), _("The top of the desk says who is level, if anybody.")
    )


def of_round_count(desk: Desk, **rest: Any) -> Subject:
    words = _("The number of rounds is now %d.") % draw.count_table_rounds(desk.t)
    return _subject(desk, desk.t.plan.rounds, words)


def of_event(desk: Desk, **rest: Any) -> Subject:
    return _subject(
        desk,
        (desk.t.status, desk.t.closed),
        _("The tournament's status is now: %s.") % desk.tournament.get_status_display(),
    )


def of_groups(desk: Desk, **rest: Any) -> Subject:
    return _subject(desk, list_groups(desk.t), _("The desk shows the groups as they now are."))


def of_queue(desk: Desk, **rest: Any) -> Subject:
    """Take those who are free, and how they would be paired, as the subject."""
    t = desk.t
    queue = (drop_in.list_free(t), drop_in.pair_free(t)) if t.plan.stage.pairs_free_players else None
    return _subject(desk, queue, _("The top of the desk says who is waiting now."))


def of_records(desk: Desk, **rest: Any) -> Subject:
    """Take the games recorded afterwards as the subject, since a player may be recording the same one."""
    recorded = [match for match in desk.t.matches if match.how == "recorded"]
    latest = [describe_match(desk, match) for match in recorded[-1:]]
    words = " ".join([*latest, _("If yours is another game, record it again.")])
    return _subject(desk, [match.round for match in recorded], words)


def of_team(desk: Desk, team: str, **rest: Any) -> Subject:
    return _subject(desk, desk.t.teams.get(team), _("Choose the team again to see how it stands."))


def of_line_up(desk: Desk, round: int, team: str, **rest: Any) -> Subject:
    """Take one side's line-up as the subject. Results on other boards, and the other side's choices, do not matter."""
    meeting = find_team_match(desk.t, round, team)
    facts = meeting and (meeting.key, meeting.players, meeting.line_ups[meeting.players.index(team)])
    return _subject(desk, facts, _("Open the line-up again to see how it stands."))


def of_team_match(desk: Desk, round: int, table: int, **rest: Any) -> Subject:
    meeting = find_meeting(desk.t, round, table)
    boards = [of_match(desk, *match.key).token for match in desk.t.matches_in(meeting)] if meeting else []
    return _subject(desk, (meeting, boards), _("The desk shows the match as it now stands."))


def find_meeting(t: TournamentState, round_number: int, table: int) -> TeamMatch | None:
    return t.rounds[round_number - 1].team_matches.get(table) if round_number <= len(t.rounds) else None


def name_match(desk: Desk, match: Meeting) -> str:
    return name_meeting(match, desk.t.plan, desk.players)


def describe_match(desk: Desk, match: Match) -> str:
    if match.forfeit:
        return " ".join([name_match(desk, match), _("The match is forfeited.")])
    games = [game for game in desk.games_of(match) if game.ending != "annulled"]
    sentences = [_describe_game(match, game) for game in games]
    if len(games) > 1:
        numbered = enumerate(sentences, 1)
        sentences = [_("Game %(number)s: %(state)s") % {"number": n, "state": state} for n, state in numbered]
    return " ".join([name_match(desk, match), *sentences])


def _describe_game(match: Match, game: Game) -> str:
    if outcome := game.outcome:
        return _("The result is %s.") % show_totals(*in_desk_order(match, outcome.totals))
    if game.disputed:
        return _("The players dispute the result.")
    if game.reported_first is not None and game.reported_second is not None:
        reported = in_desk_order(match, (game.reported_first, game.reported_second))
        return _("A player has reported %s.") % show_totals(*reported)
    return _("There is no result yet.")


def _subject(desk: Desk, facts: object, words: str) -> Subject:
    return Subject(digest(desk.t.id, facts), words)
