"""The sentences for the events of matches and brackets."""

from django.utils.translation import gettext as _

from games.domain.outcome import Outcome
from games.labels import show_totals
from tournaments.desk.labels import in_desk_order
from tournaments.domain import events as e
from tournaments.domain.matches import Match
from tournaments.domain.playoff import find_new_order
from tournaments.domain.state import Meeting, TournamentState
from tournaments.presenters.scores import show_score

from .scene import Description, Scene, at_table, describe_event


@describe_event.register
def _about_a_match(event: e.MatchBegun | e.MatchPutOff | e.GameMade, scene: Scene) -> Description:
    match = scene.match(event.round, event.table)
    sentences = {
        e.MatchBegun: _("The match began with real cards.") if match.paper else _("The match began online."),
        e.MatchPutOff: _("The match was put off."),
        e.GameMade: _("Game %s was set up.") % len(match.standing_games),
    }
    return at_table(match, sentences[type(event)], scene)


@describe_event.register
def _taken_in(event: e.ResultTakenIn, scene: Scene) -> Description:
    place = scene.after.game_places[event.game]
    match, earlier = scene.match(*place), scene.before.rounds[place[0] - 1].matches[place[1]]
    was = next(game.outcome for game in earlier.games if game.id == event.game)
    now = _describe_game(event.outcome, match, scene)
    if was is None:
        return at_table(match, now, scene)
    text = _("The result was changed.") if event.outcome else _("The game was reopened.")
    return at_table(match, text, scene, (_describe_game(was, match, scene), now))


def _describe_game(outcome: Outcome | None, match: Match, scene: Scene) -> str:
    if outcome is None:
        return _("No result.")
    if outcome.ending == "annulled":
        return _("The game was annulled.")
    seat = outcome.winner or 0
    winner = None if outcome.winner is None else scene.names[match.players[seat]]
    if outcome.ending == "no-show":
        return _("Neither player came.") if winner is None else _("Only %s came.") % winner
    totals = (outcome.totals[seat], outcome.totals[1 - seat])
    text = _describe_score(winner, show_totals(*(in_desk_order(match, totals) if winner is None else totals)))
    endings = {
        "resigned": _("The game ended by resignation."),
        "time": _("The game ended on time."),
        "awarded": _("A director awarded the game."),
    }
    return f"{text} {endings[outcome.ending]}" if outcome.ending in endings else text


def _describe_score(winner: str | None, score: str) -> str:
    if winner is None:
        return _("It was a draw, %s.") % score
    return _("%(name)s won %(score)s.") % {"name": winner, "score": score}


@describe_event.register
def _forfeit(event: e.Forfeited | e.ForfeitLifted, scene: Scene) -> Description:
    match, earlier = scene.match(event.round, event.table), scene.before.rounds[event.round - 1]
    change = (
        describe_result(scene.before, earlier.matches[event.table], scene),
        describe_result(scene.after, match, scene),
    )
    text = _("The match was forfeited.") if match.forfeit else _("The forfeit was lifted.")
    return at_table(match, text, scene, change)


def describe_result(t: TournamentState, match: Meeting, scene: Scene) -> str:
    result = t.result_of(match)
    if result is None:
        return _("No result.")
    seat = result.winner or 0
    winner = None if result.winner is None else scene.names[match.players[seat]]
    if result.played:
        return _describe_score(winner, show_score(t, match, seat))
    return _("Both forfeited.") if winner is None else _("%s won by forfeit.") % winner


@describe_event.register
def _reseated(event: e.BracketReseated, scene: Scene) -> Description:
    old = [scene.before.rounds[each.round - 1].meetings[each.table].players for each in event.changes]
    new = [each.players for each in event.changes if each.players]
    change = "; ".join(map(scene.name_pair, old)), "; ".join(map(scene.name_pair, new)) or _("No match")
    players, rounds = {one for pair in old + new for one in pair}, {each.round for each in event.changes}
    return Description(_("A changed result put other players into later matches."), players, rounds, change)


@describe_event.register
def _upheld(event: e.BracketUpheld, scene: Scene) -> Description:
    if (due := find_new_order(scene.before)) and not event.passed_over:
        seeds = scene.name_all(due), scene.name_all(scene.after.bracket_seeds)
        return Description(_("The seeding stands in spite of a changed result."), set(due), set(), seeds)
    kept = {slot: who for slot, who in scene.after.upheld.items() if slot not in scene.before.upheld}
    matches = [match for match in scene.after.meetings if match.slot in kept]
    winners = filter(None, map(scene.after.winner_of, matches))
    through = _("Going through: %s")
    rightful = [*winners, *event.passed_over]
    standing = [*filter(None, kept.values()), *(scene.after.bracket_seeds if event.passed_over else ())]
    change = through % scene.name_all(rightful), through % scene.name_all(standing)
    players, rounds = {one for match in matches for one in match.players}, {match.round for match in matches}
    return Description(
        _("Later matches were left to stand in spite of a changed result."),
        {*players, *event.passed_over},
        rounds,
        change,
    )


@describe_event.register
def _tie_settled(event: e.TieSettled, scene: Scene) -> Description:
    text = {
        "lots": _("A tie for the playoff was settled by lot."),
        "game": _("A tie for the playoff was settled by a game."),
        "choice": _("A tie for the playoff was settled by the organiser's choice."),
    }[event.method]
    level = (*event.through, *event.out)
    change = _("Level: %s") % scene.name_all(level), _("Going through: %s") % scene.name_all(event.through)
    return Description(text, level, change=change)
