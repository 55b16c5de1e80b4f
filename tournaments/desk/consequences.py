"""What an action would do beyond what was asked, found by comparing the tournament before and after it."""

from collections.abc import Iterator

from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.labels import show_totals
from games.models import Game
from tournaments.domain import playoff, schedule
from tournaments.domain.changes import compare_matches
from tournaments.domain.matches import Match
from tournaments.domain.standings import find_standings, find_struck_out
from tournaments.domain.state import TournamentState
from tournaments.domain.team_matches import TeamMatch
from tournaments.presenters.notes import list_names
from tournaments.presenters.prizes import describe_prize_changes
from tournaments.services.games import context_of
from tournaments.services.ladder_labels import describe_replayed

from .access import Desk
from .labels import in_desk_order
from .subjects import describe_match, name_match


def list_reported_games(desk: Desk) -> list[Game]:
    """List the open games whose players have reported or disputed a result. The tournament's state has neither."""
    has_report = Q(disputed=True) | Q(reported_first__isnull=False)
    return list(Game.objects.filter(has_report, context=context_of(desk.t), ending="").order_by("id"))


def list_consequences(before: Desk, reported: list[Game], after: TournamentState) -> list[str]:
    return [
        *_describe_dropped_reports(before, reported),
        *_describe_match_changes(before, after),
        *_describe_team_changes(before, after),
        *_describe_repeated_games(before, after),
        *describe_replayed(before.t, after, before.players),
        *_describe_bracket_changes(before, after),
        *_describe_standings_changes(before, after),
        *describe_prize_changes(before.t, after, before.players),
    ]


def describe_replay(desk: Desk, t: TournamentState) -> Iterator[str]:
    """Describe the qualifiers and matches that no longer agree with the results."""
    seeds, changes = schedule.find_replay(t)
    yield from _describe_new_seeds(desk, t, seeds)
    for change in changes:
        match = t.rounds[change.round - 1].meetings[change.table]
        if change.players:
            first, second = (desk.players[player] for player in change.players)
            effect = _("It should be %(first)s – %(second)s.") % {"first": first, "second": second}
        else:
            effect = _("It should not be played, or not until the matches before it are.")
        played = (
            [_("A replay annuls its result.")] if any(each.counted for each in t.matches_in(match)) else []
        )
        yield " ".join([name_match(desk, match), effect, *played])


def _describe_new_seeds(desk: Desk, t: TournamentState, seeds: tuple[str, ...]) -> Iterator[str]:
    if not seeds or seeds == t.bracket_seeds:
        return
    if coming := set(seeds) - set(t.bracket_seeds):
        text = ngettext(
            "%(due)s now qualifies in place of %(was)s.",
            "%(due)s now qualify in place of %(was)s.",
            len(coming),
        )
        going = set(t.bracket_seeds) - set(seeds)
        yield text % {"due": list_names(coming, desk.players), "was": list_names(going, desk.players)}
    else:
        yield _("The same players qualify, in another order.")
    resting = next(each for each in t.rounds if each.in_bracket).sheet.sit_outs
    for was, due in zip(t.bracket_seeds, seeds, strict=True):
        if was in resting and due not in resting:
            yield _("The seeding now gives %s a bye.") % desk.players[due]


def _describe_dropped_reports(desk: Desk, reported: list[Game]) -> Iterator[str]:
    now = Game.objects.in_bulk([game.id for game in reported])
    for game in reported:
        match, outcome = desk.t.match_of_game(game.id), now[game.id].outcome
        if not (match and outcome):
            continue
        first, second = game.reported_first, game.reported_second
        if game.disputed:
            effect = _("The players are in dispute at this table. This decides the result without a ruling.")
        elif first is None or second is None or (outcome.has_score and outcome.totals == (first, second)):
            continue
        else:
            words = {"name": game.reporter, "totals": show_totals(*in_desk_order(match, (first, second)))}
            effect = _("%(name)s has reported %(totals)s. That report is dropped.") % words
        yield f"{name_match(desk, match)} {effect}"


def _describe_match_changes(desk: Desk, after: TournamentState) -> Iterator[str]:
    called_off = []
    for was, now in compare_matches(desk.t, after):
        dropped = [_("Its forfeit is dropped.")] if was.forfeit else []
        if now:
            if effect := _describe_match_change(was, now, after):
                yield f"{name_match(desk, was)} {effect}"
        elif other := after.match_at(*was.key):
            first, second = (desk.players[player] for player in in_desk_order(other, other.players))
            effect = _("It becomes %(first)s – %(second)s.") % {"first": first, "second": second}
            yield " ".join([name_match(desk, was), effect, *dropped])
        elif dropped:
            yield " ".join([name_match(desk, was), *dropped])
        elif not after.plan.has_rounds:
            yield f"{name_match(desk, was)} {_('It is called off, and its players are told.')}"
        else:
            called_off.append(str(was.table))
    if called_off:
        yield ngettext(
            "The match at table %s is called off, and its players are told.",
            "The matches at tables %s are called off, and their players are told.",
            len(called_off),
        ) % ", ".join(called_off)


def _describe_match_change(was: Match, now: Match, after: TournamentState) -> str:
    if was.forfeit and not now.forfeit and now.counted != was.counted:
        return _("Its forfeit is dropped.")
    is_late = (
        after.plan.has_rounds
        and not (now.slot or after.plan.by_arrangement)
        and now.round < len(after.rounds)
    )
    if was.forfeit and is_late and not after.result_of(now):
        return _("It waits for its result, and no further round is paired until it has one.")
    if not (was.open_game and any(game.id == was.open_game.id and game.is_annulled for game in now.games)):
        return ""
    if now.forfeit:
        return "" if was.paper else _("Its online game is ended by the forfeit.")
    return _("Its open game is called off.") if after.result_of(now) else ""


def _describe_team_changes(desk: Desk, after: TournamentState) -> Iterator[str]:
    """Describe the boards that are left empty, and the team matches whose result turns."""
    before = desk.t
    for old, new in zip(before.rounds, after.rounds, strict=False) if before.teams else ():
        for was in old.team_matches.values() if old is not new else ():
            now = new.team_matches.get(was.table)
            if now is None or now.players != was.players:
                continue
            for team, line_up, changed in zip(was.players, was.line_ups, now.line_ups, strict=True):
                for board, (one, other) in enumerate(zip(line_up, changed, strict=True), 1):
                    if one and not other:
                        yield _("%(team)s forfeits board %(board)s.") % {
                            "team": desk.players[team],
                            "board": board,
                        }
            for match in after.matches_in(now) if not now.forfeit else ():
                if match.forfeit and match.table in was.given_up:
                    effect = _(
                        "It can no longer be played, so its forfeit stands until you enter its result."
                    )
                    yield f"{name_match(desk, match)} {effect}"
            if before.result_of(was) and (effect := _describe_new_result(desk, was, now, after)):
                yield f"{name_match(desk, was)} {effect}"


def _describe_new_result(desk: Desk, was: TeamMatch, now: TeamMatch, after: TournamentState) -> str:
    if not (result := after.result_of(now)):
        return _("The team match no longer has a result.")
    if (winner := after.winner_of(now)) == desk.t.winner_of(was):
        return ""
    if winner:
        return _("The team match now goes to %s.") % desk.players[winner]
    return _("The team match is now drawn.") if result.played else _("Both teams forfeit the match.")


def _describe_repeated_games(desk: Desk, after: TournamentState) -> Iterator[str]:
    """Describe any game that has the players and the totals of one that is now recorded afterwards."""
    added = (match for each in after.rounds[len(desk.t.rounds) :] for match in each.matches.values())
    for new in (match for match in added if match.how == "recorded"):
        for old in desk.t.matches:
            if any(totals in _list_totals(new) for totals in _list_totals(old)):
                yield f"{describe_match(desk, old)} {_('This would count as another game.')}"


def _list_totals(match: Match) -> list[dict[str, int]]:
    return [dict(zip(match.players, game.totals, strict=True)) for game in match.counted]


def _describe_bracket_changes(desk: Desk, after: TournamentState) -> Iterator[str]:
    yield from _describe_new_seeds(desk, desk.t, after.bracket_seeds if desk.t.bracket_seeds else ())
    if schedule.needs_ruling(after) and schedule.find_replay(after) != schedule.find_replay(desk.t):
        if playoff.find_passed_over(after) and schedule.find_open_tie(after):
            yield _("Other players now qualify for the playoff.")
        else:
            yield from describe_replay(desk, after)
        yield _("You will be asked whether later matches are replayed or stand.")


def _describe_standings_changes(desk: Desk, after: TournamentState) -> Iterator[str]:
    before = desk.t
    if before.finished_at and after.finished_at:
        was, now = ({row.player for row in find_standings(t) if row.rank == 1} for t in (before, after))
        if was != now:
            names = list_names(now, desk.players)
            yield _("First place goes to %s.") % names if now else _("Nobody has first place.")
    if after.withdrawn != before.withdrawn:
        for player in sorted(set(find_struck_out(after)) - set(find_struck_out(before))):
            text = _("%s has played under half of the round robin, so their results leave the table.")
            yield text % desk.players[player]
