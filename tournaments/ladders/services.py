"""Making and calling off challenges, going away, and setting rungs.

A ladder's challenges are arranged in a league stream with the ladder's own id, which its first challenge begins.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.club.models import current_club
from accounts.models import User
from accounts.players.services import players_by_id, require_member
from games.domain.play import GAME
from games.eventlog import store
from piquet_site.core.actions import require_unchanged
from piquet_site.core.digests import digest
from piquet_site.core.errors import Conflict, Forbidden, NotFound, Refusal
from piquet_site.core.tags import moment
from piquet_site.core.transactions import writing
from tournaments.domain import ladder
from tournaments.domain.evolve import TOURNAMENT
from tournaments.domain.matches import Match
from tournaments.domain.state import TournamentState
from tournaments.leagues.domain import events as league_events
from tournaments.leagues.domain.evolve import LEAGUE
from tournaments.leagues.domain.fixtures import name_fixture
from tournaments.leagues.domain.plan import name_ladder, plan_challenges
from tournaments.leagues.services import divisions
from tournaments.leagues.services.advance import move_on
from tournaments.leagues.services.deadlines import begin_fixture
from tournaments.leagues.services.writer import LeagueWriter
from tournaments.services.advance import TournamentWriter, call_off_match, seat_match, take_in_results
from tournaments.services.organising import keep_reason
from tournaments.services.writing import direct, may_direct, require_neutral, write_tournament


def challenge(ladder_id: str, challenger: str, opponent: str, *, by: User | None) -> Match:
    """Challenge a player above. A director may do it for anybody. Asking again for the same gives the same match."""
    with lock_challenges(ladder_id, by.player_id if by else "") as league:
        with write_tournament(ladder_id, by) as writer:
            t = writer.state
            _require_self_or_director(t, challenger, by)
            match = ladder.find_open_challenge(t, challenger)
            if match and ladder.list_sides(t, match) == (challenger, opponent):
                return match
            require_may_challenge(writer, challenger, opponent)
            match = seat_match(writer, (challenger, opponent))
            writer.append(ladder.Challenged(match.round, challenger))
        follow(league, writer.state)
        first, second = (players_by_id(match.players)[player] for player in match.players)
        if second.bot:  # It is always ready. Two computers meet on paper only in a simulation.
            fixture = league.state.fixtures[name_fixture(ladder_id, *match.key)]
            begin_fixture(
                league, fixture, "paper" if first.bot and t.plan.venue == "paper" else "live", actor=""
            )
    return match


def call_off(ladder_id: str, number: int, *, by: User | None) -> None:
    """Take back a challenge that has no result. Once it has been played in, only a director may."""
    with lock_challenges(ladder_id, by.player_id if by else "") as league:
        with write_tournament(ladder_id, by) as writer:
            if number not in writer.state.rungs.challengers:
                raise NotFound("no-such-challenge", _("There is no such challenge on this ladder."))
            if not (match := ladder.find_challenge(writer.state, number)):
                return
            # With the game locked, nobody begins between the check and the change.
            with writing(lock=GAME.stream(match.open_game.id) if match.open_game else ""):
                take_in_results(writer)
                match = ladder.find_challenge(writer.state, number) or match
                if refusal := refuse_calling_off(writer.state, match, by):
                    raise refusal
                require_neutral(writer, match)
                call_off_match(writer, match)
        follow(league, writer.state)


def refuse_calling_off(t: TournamentState, match: Match, by: User | None) -> Refusal | None:
    """Give the reason why this person cannot call off this challenge, if there is one."""
    if t.cancelled or t.result_of(match) or match.counted:
        return Conflict("has-result", _("This challenge has a result."))
    if by is None or (may_direct(t, by) and by.player_id not in match.players):
        return None
    if match.how == "recorded" and match.open_game and by.player_id in match.players:
        game = store.load(GAME, match.open_game.id)
        if not (game.sheet.reports[1 - match.players.index(by.player_id)] or game.disputes.open_cases):
            return None
    if by.player_id != t.rungs.challengers[match.round]:
        return Forbidden(
            "not-your-challenge", _("Only the challenger, or a director who is not playing, can do that.")
        )
    return Conflict("begun", _("This match has begun.")) if divisions.has_play(match) else None


def set_away(ladder_id: str, player_id: str, away: bool, *, by: User | None) -> None:
    """Keep a player's rung while they can neither challenge nor be challenged, or bring them back."""
    with write_tournament(ladder_id, by) as writer:
        t = writer.state
        _require_self_or_director(t, player_id, by)
        _require_on(t, player_id)
        if away and ladder.find_open_challenge(t, player_id):
            raise Conflict("has-challenge", _("The open challenge must be played or called off first."))
        if away != (player_id in t.rungs.away):
            writer.append(ladder.MarkedAway(player_id, away))


def set_rung(
    ladder_id: str, player_id: str, rung: int, *, by: User | None, reason: str = "", seen: str = ""
) -> None:
    """Put a player on a rung. Once there has been a challenge, that takes a reason."""
    with direct(ladder_id, by) as writer:
        t = writer.state
        _require_on(t, player_id)
        if rung == t.rungs.rung_of(player_id):
            return
        require_unchanged(seen, digest_order(t), _("Look at the ladder again."))
        if not 1 <= rung <= len(t.rungs.order):
            raise Refusal("no-such-rung", _("Choose a rung from 1 to %d.") % len(t.rungs.order))
        why = keep_reason(reason, by) if reason or t.rungs.challengers else None
        writer.append(ladder.RungSet(player_id, rung, why))


def order_by_rating(ladder_id: str, *, by: User | None) -> None:
    """Give a new ladder its first order, by the players' ratings when they joined."""
    with direct(ladder_id, by) as writer:
        t = writer.state
        _require_on(t)
        if t.rungs.challengers:
            raise Conflict("has-begun", _("The ladder has had a challenge, so its order stands."))
        for rung, player in enumerate(sorted(t.rungs.order, key=lambda each: -t.entries[each].rating), 1):
            if writer.state.rungs.rung_of(player) != rung:
                writer.append(ladder.RungSet(player, rung))


def digest_order(t: TournamentState) -> str:
    return digest(t.rungs.order)


def is_taking_challenges(t: TournamentState) -> bool:
    return t.plan.stage.takes_challenges and t.status in ("open", "running") and not (t.closed or t.paused)


def require_may_challenge(writer: TournamentWriter, challenger: str, opponent: str) -> None:
    t = writer.state
    _require_on(t, challenger, opponent)
    if not is_taking_challenges(t):
        raise Conflict("closed", _("This ladder is taking no challenges at present."))
    if t.plan.starts_at and writer.now < t.plan.starts_at:
        raise Conflict("not-begun", _("The ladder opens on %s.") % moment(t.plan.starts_at))
    players = players_by_id([challenger, opponent])
    # A suspension is not announced. A suspended opponent cannot answer, so an organiser decides that challenge.
    require_member(players[challenger])
    for player in (players[challenger], players[opponent]):
        if player.id in t.rungs.away:
            raise Conflict("away", _("%s is away.") % player)
        if ladder.find_open_challenge(t, player.id):
            raise Conflict("has-challenge", _("%s is in an open challenge already.") % player)
    if opponent not in t.rungs.list_in_reach(challenger, t.plan.reach):
        text = ngettext(
            "%(name)s can challenge only the player just above.",
            "%(name)s can challenge only the %(count)s players just above.",
            t.plan.reach,
        )
        raise Conflict("out-of-reach", text % {"name": players[challenger], "count": t.plan.reach})


@contextmanager
def lock_challenges(ladder_id: str, actor: str) -> Iterator[LeagueWriter]:
    """Lock a ladder's league stream, which is locked before the ladder, and bring it up to date if it has begun."""
    with store.write(LEAGUE, ladder_id, actor=actor) as league:
        _require_on(store.load(TOURNAMENT, ladder_id))
        if league.before:
            move_on(league)
        yield league


def follow(league: LeagueWriter, t: TournamentState) -> None:
    """Have the fixtures follow what was just done to the ladder."""
    if not league.before:
        league.append(
            league_events.Created(name_ladder(t.id), t.title, plan_challenges(t.plan)),
            league_events.SeasonOpened(
                1, current_club().day_of(league.now), (league_events.Division(t.id, ()),)
            ),
            actor="",
        )
    move_on(league)


def _require_on(t: TournamentState, *players: str) -> None:
    """Require a ladder that is not over, with these players on it."""
    if not t.plan.stage.takes_challenges:
        raise NotFound("no-such-ladder", _("There is no such ladder."))
    if t.status in ("finished", "cancelled"):
        raise Conflict("over", _("This ladder is over."))
    if not set(players) <= set(t.rungs.order):
        raise Conflict("not-on-ladder", _("That player is not on this ladder."))


def _require_self_or_director(t: TournamentState, player_id: str, by: User | None) -> None:
    if by and by.player_id != player_id and not may_direct(t, by):
        raise Forbidden("not-yours", _("You can do this only for yourself."))
