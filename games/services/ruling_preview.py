"""What a ruling would change, found by making it and rolling it back."""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from games import engine
from games.domain.play import GAME
from games.eventlog import store
from games.eventlog.events import Value
from games.labels.disputes import describe_decision, describe_position
from piquet_site.core.transactions import writing

from . import contexts
from .disputes import Proposal, give_ruling
from .names import names_of


class Preview(Value, frozen=True):
    text: str
    before: str
    after: str
    consequences: list[str]


def preview_ruling(game_id: str, user: User, proposal: Proposal) -> Preview:
    with writing():
        contested = [case.number for case in store.load(GAME, game_id).disputes.open_cases]
        game = give_ruling(game_id, user, proposal)
        ruling, names = game.disputes.rulings[-1], names_of(game)
        context, key = contexts.find(game.setup.context)
        before = describe_position(ruling.before, names, paper=game.setup.paper)
        after = describe_position(ruling.after, names, paper=game.setup.paper)
        consequences = []
        if not ruling.before.verdict and engine.view(ruling.before.cards, None).points_hidden:
            # A preview leaves no trace, so it must not be a way to learn them.
            after = _("Some of younger's points are still hidden, so the outcome cannot be shown beforehand.")
        elif ruling.before.verdict != game.verdict:
            consequences = context.consequences(key, game_id)
        if ruling.before.verdict and not (game.verdict or game.setup.paper or game.setup.board_set):
            consequences.insert(
                0,
                _(
                    "Its cards are known, so play goes on with a new seed and a fresh deal, once both sit down."
                ),
            )
        consequences += [
            _("This also ends dispute %(number)s, about the totals.") % {"number": number}
            for number in contested
            if number != proposal.dispute and not game.disputes.cases[number - 1].is_open
        ]
        transaction.set_rollback(True)
    return Preview(describe_decision(ruling.decision, names), before, after, consequences)
