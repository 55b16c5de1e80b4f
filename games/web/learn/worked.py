"""A rule set's sample deal, played through the engine and told step by step."""

from dataclasses import dataclass

from games.engine import PlayerView
from games.presenters.scoring import Report, write_report
from games.records import score_record
from games.web.scoring.samples import read_sample


@dataclass(frozen=True)
class WorkedDeal:
    #: Each player's name and cards before the first lead, elder first.
    players: list[tuple[str, PlayerView]]
    report: Report


def work_deal(rule_set: str) -> WorkedDeal:
    record = read_sample(rule_set)
    before_play = score_record(record.partition("Trick:")[0])
    players = list(zip(before_play.names, before_play.view.players, strict=True))
    return WorkedDeal(players, write_report(score_record(record)))
