"""Generated events, and what gacrux, an independent checker of FIDE's tie-breaks, makes of them."""

import random
from collections import defaultdict

from gacrux.tiebreak import tiebreak
from gacrux.trf2json import trf2json

from tournaments.pairing import Pairing, pair_swiss, schedule_round_robin
from tournaments.standings import Forfeit, Played, SitOut, Unpaired

_CODES = {"points": "PTS", "sonneborn_berger": "SB", "buchholz": "BH", "buchholz_cut1": "BH/C1"}
#: FIDE's report file gives each round of a player a letter.
_SIT_OUTS = {SitOut.BYE: "U", SitOut.HALF_BYE: "H", SitOut.ABSENT: "Z"}
_POINTS = {"1": 1, "+": 1, "U": 1, "=": 0.5, "H": 0.5}

#: As the `cycles` of `rank_players`.
SWISS, ROUND_ROBIN, DOUBLE_ROUND_ROBIN = range(3)


def generate_event(cycles, count, rounds, seed):
    """Players "P1", "P2", … and their results, with draws and forfeits. A Swiss has byes, latecomers and leavers."""
    rng, players = random.Random(seed), [f"P{number}" for number in range(1, count + 1)]
    if cycles == SWISS:
        pairings, results = _pair_swiss(rng, players, rounds)
    else:
        pairings, results = schedule_round_robin(players, double=cycles == DOUBLE_ROUND_ROBIN), []
    for number, pairing in enumerate(pairings, 1):
        for pair in pairing.pairs:
            winner = rng.choice([*pair, *pair, None])
            scores = {pair[0]: (100, 50), pair[1]: (50, 100), None: (75, 75)}[winner]
            missed = rng.random() < 0.15
            results.append(
                Forfeit(number, *pair, winner) if missed else Played(number, *pair, winner, scores)
            )
    return players, sorted(results, key=lambda result: result.round)


def _pair_swiss(rng, players, rounds):
    stays = {player: range(1, rounds + 1) for player in players}
    for player in rng.sample(players, len(players) // 4):
        stays[player] = rng.choice(
            [range(rng.randint(2, rounds), rounds + 1), range(1, rng.randint(2, rounds))]
        )
    history: list[Pairing] = []
    sit_outs = []
    for number in range(1, rounds + 1):
        here = [player for player in rng.sample(players, len(players)) if number in stays[player]]
        if rng.random() < 0.6:
            sit_outs.append(Unpaired(number, here.pop(), rng.choice([SitOut.HALF_BYE, SitOut.ABSENT])))
        history.append(pair_swiss([(player, 0) for player in here], history))
        sit_outs += [Unpaired(number, player, SitOut.BYE) for player in history[-1].byes]
    return history, sit_outs


def judge(players, results, cycles):
    """Each player's points and FIDE tie-breaks, under our names for them."""
    swiss = cycles == SWISS
    names = list(_CODES)[: None if swiss else 2]
    report = trf2json()
    report.parse_file(_write_report(players, results), False)
    event = report.get_tournament(1)
    options = {"tiebreak": [_CODES[name] for name in names], "swiss": swiss, "pre_determined": not swiss}
    options["check"] = False
    judged = tiebreak(event, -1, options).compute_tiebreaks(event, options)
    return {
        players[each["cid"] - 1]: dict(zip(names, map(float, each["tiebreakScore"]), strict=True))
        for each in judged["competitors"]
    }


def _write_report(players, results):
    """In TRF, FIDE's format of fixed columns."""
    numbers = {player: number for number, player in enumerate(players, 1)}
    rounds = results[-1].round
    cells = defaultdict(lambda: ["0000 - Z"] * rounds)
    for result in results:
        if isinstance(result, Unpaired):
            cells[result.player][result.round - 1] = f"0000 - {_SIT_OUTS[result.reason]}"
            continue
        for player, other, colour in ((result.first, result.second, "w"), (result.second, result.first, "b")):
            won = result.winner == player
            mark = "-+"[won] if isinstance(result, Forfeit) else "01"[won] if result.winner else "="
            cells[player][result.round - 1] = f"{numbers[other]:4} {colour} {mark}"
    lines = ["012 Generated", "042 2026/06/01", f"142 {rounds}"]
    for player, number in numbers.items():
        points = sum(_POINTS.get(cell[-1], 0) for cell in cells[player])
        lines.append(f"001 {number:4}      {player:66}{points:4.1f} {number:4}  " + "  ".join(cells[player]))
    return "\n".join(lines)


def write_results_file(results):
    """As `import_results` reads it."""
    lines = ["round,first,second,first_score,second_score,outcome"]
    for each in results:
        if isinstance(each, Unpaired):
            cells = [each.player, "", "", "", each.reason.replace("_", " ")]
        elif isinstance(each, Forfeit):
            outcomes = {each.first: "second forfeits", each.second: "first forfeits", None: "both forfeit"}
            cells = [each.first, each.second, "", "", outcomes[each.winner]]
        else:
            cells = [each.first, each.second, *each.scores, ""]
        lines.append(",".join(map(str, [each.round, *cells])))
    return "\n".join(lines)
