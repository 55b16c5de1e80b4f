"""What each of the desk's actions might be sent, and which formats have a use for it."""

from piquet_site.core import ids
from tournaments.domain import schedule
from tournaments.formats import FORMATS
from tournaments.ladders.actions import DESK_ACTIONS as FOR_A_LADDER

TOTALS = [(105, 60), (60, 105), (80, 80)]
WHY = {"reason": "A reason"}

#: The actions that only some formats have a use for.
FOR_GROUPS = ["move-to-group", "reset-groups"]
FOR_DROP_IN = ["pair-now", "pause-player", "choose-match", "record-game", "call-off", "close-play"]
FOR_TEAMS = [
    "enter-team",
    "change-team",
    "readmit-team",
    "set-line-up",
    "forfeit-team-match",
    "lift-team-forfeit",
]
FOR_ROUNDS = [
    *("draft-round", "swap", "set-table-venue", "publish-round", "take-back-round", "call-time"),
    *("request-bye", "rule-on-bracket", "settle-tie", "set-rounds"),
]


def suits(name, plan):
    stage = FORMATS[plan["format"]].stage
    needs = dict.fromkeys(FOR_GROUPS, stage.has_groups) | dict.fromkeys(FOR_DROP_IN, stage.pairs_free_players)
    needs |= dict.fromkeys(FOR_TEAMS, "boards" in plan) | dict.fromkeys(FOR_ROUNDS, stage.has_rounds)
    return (needs | dict.fromkeys(FOR_A_LADDER, stage.takes_challenges)).get(name, True)


def _pick_entrant(t, players, pick):
    """An entrant, or one of those who have not entered."""
    known = [*t.teams, *(player.id for player in players[: 1 if t.teams else None])]
    return known[pick % len(known)]


def fill_in(t, players, pick, other):
    """What each action's form might hold, by the action's name. None sends nothing this time."""
    player, second, yes = _pick_entrant(t, players, pick), _pick_entrant(t, players, other), bool(other % 2)
    last, coming = {"round": len(t.rounds) or 1}, {"round": len(t.rounds) + 1}
    table = game = None
    if matches := list(t.matches):
        match = matches[pick % len(matches)]
        table = game = {"round": match.round, "table": match.table, **WHY}
        if match.games and pick % 3:
            game = table | {"game": match.games[pick % len(match.games)].id}
    tie, totals = schedule.find_open_tie(t), TOTALS[other % 3]
    through = tie and list((tie.players * 2)[pick % len(tie.players) :][: tie.places])
    squad = [*t.players_of(player), players[-1].id]
    turned = squad[other % len(squad) :] + squad[: other % len(squad)]
    meetings = [each for its_round in t.rounds for each in its_round.team_matches.values()]
    meeting = meetings and dict(zip(("round", "table"), meetings[pick % len(meetings)].key, strict=True))
    return {
        "challenge": {"player": player, "opponent": second},
        "call-off-challenge": {"number": 1 + pick % (len(t.rounds) or 1)},
        "away": {"player": player, "away": yes},
        "count-game": {"game": ""},  # The caller records one.
        "set-rung": {"player": player, "rung": 1 + other % 4, **WHY},
        "order-by-rating": {"key": ""},
        "admit": {"players": [player]},
        "rename-player": {"player": player, "name": f"Q{pick}"},
        "remove-player": {"player": player, "from_club": False},
        "add-computers": {"count": 1},
        "add-spare": {"player": player},
        "check-in": {"players": [player]},
        "withdraw": {"player": player, "forfeit": True},
        "seat": {"player": player, "spare": yes, "table": other // 2 % 4 or None},
        "request-bye": {"player": player, "kind": ["half-bye", "absent", None][other % 3], **coming},
        "keep-apart": {"first": player, "second": second},
        "draft-round": coming,
        "swap": {"first": player, "second": second, **WHY},
        "set-table-venue": {"table": 1 + pick % 2, "paper": yes},
        "publish-round": coming,
        "take-back-round": last,
        "call-time": last,
        "enter-result": game and game | {"first": totals[0], "second": totals[1], "insist": True},
        "clear-result": game,
        "forfeit": table and table | {"winner": [0, 1, None][other % 3]},
        "lift-forfeit": table,
        "rule-on-bracket": {"replay": yes, **WHY},
        "settle-tie": tie and {"method": "game", "through": through},
        "move-to-group": {
            "player": player,
            "group": 1 + pick // 7 % 2,
            "swap_with": second if yes else "",
        },
        "reset-groups": {"key": ""},
        "pair-now": {"key": ""},
        "pause-player": {"player": player, "paused": yes},
        "choose-match": {"first": player, "second": second},
        "record-game": {"first": player, "second": second, "insist": True}
        | dict(zip(("first_total", "second_total"), totals, strict=True)),
        "call-off": table and {"round": table["round"], "table": table["table"]},
        "enter-team": {"name": "Late", "squad": [each.id for each in players[: 1 + yes]]},
        "change-team": {"team": player, "squad": turned[: 1 + pick % 4]},
        "readmit-team": {"team": player},
        "set-line-up": {
            "team": player,
            "players": [turned[0], "" if pick % 5 == 4 else turned[1]],
            **last,
        },
        "forfeit-team-match": (meeting or {"round": 1, "table": 1})
        | {"winner": [0, 1, None][other % 3], **WHY},
        "lift-team-forfeit": (meeting or {"round": 1, "table": 1}) | WHY,
        "set-prizes": {
            "prizes": [{"name": "Cup"}, {"name": "Other", "place": 1 + pick % 3, "tag": "junior" * yes}]
        },
        "read-tags-again": {"key": ids.new_id()},
        "set-rounds": {"rounds": 1 + pick % 4},
        "pause": {"paused": yes},
        # Seldom, as nothing can follow them.
        "close-play": {"closed": not yes},
        "finish": WHY if pick % 5 == 4 else None,
        "cancel": WHY if pick % 5 == 4 else None,
    }
