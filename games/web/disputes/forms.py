"""The forms for flagging and for ruling. Each offers only what the game allows."""

from typing import Any

import msgspec
from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from games.domain import decisions as d
from games.domain import hearings, ruling_limits
from games.domain.events import Moved
from games.domain.paper_sheet import MOST_POINTS
from games.domain.play import GAME
from games.domain.replay import SEAT_ANGLES, Angle, unfold
from games.domain.seen import fingerprint
from games.domain.state import GameState
from games.engine import Seat
from games.eventlog import store
from games.labels.disputes import describe_decision
from games.presenters.replay_sentences import describe_step
from games.services.disputes import LONGEST_TEXT, Proposal
from games.services.names import names_of

#: Each kind of ruling's name, and what it does.
KINDS = {
    "stand": (_("Let it stand"), _("Nothing changes.")),
    "totals": (_("Set the totals"), _("Give the result of a game with real cards.")),
    "adjust": (_("Adjust a score or give a penalty"), _("Add points to one player, or take some away.")),
    "take-back": (_("Take back moves"), _("Go back to an earlier move of this deal, with the same cards.")),
    "void": (_("Void a deal"), _("That deal and any after it are played again, with new cards.")),
    "void-board": (_("Void a board"), _("It counts for nothing at this table.")),
    "time": (_("Give back time"), _("Add to one player's clock.")),
    "reopen": (_("Reopen the game"), _("Play goes on, as if it had not been resigned or lost on time.")),
    "award": (_("Award the game"), _("End it as a win for one player, or as a draw.")),
    "annul": (_("Annul the game"), _("It counts for nothing, in standings or in ratings.")),
    "reverse": (_("Reverse a ruling"), _("Undo an earlier ruling. Both stay on record.")),
}


def _text_field(label: Any, help_text: Any = "") -> forms.CharField:
    widget = forms.Textarea({"rows": 3})
    return forms.CharField(label=label, help_text=help_text, max_length=LONGEST_TEXT, widget=widget)


def list_moves(game: GameState, angle: Angle) -> list[tuple[int, int, str]]:
    """Each move's event, deal and description, the latest first."""
    names = names_of(game)
    return [
        (step.sequence, step.before.cards.number, f"{step.sequence}. {describe_step(step, angle, names, '')}")
        for step in reversed(unfold(store.history(GAME, game.id)))
        if isinstance(step.recorded.event, Moved)
    ]


class FlagForm(forms.Form):
    about = forms.ChoiceField(label=_("What is it about?"), required=False)
    reason = _text_field(_("What went wrong?"), _("Your opponent and the directors will read this."))
    pause = forms.BooleanField(
        label=_("Stop play until a director has looked"),
        required=False,
        initial=True,
        help_text=_("You can do this once in a game. With no ruling in ten minutes, play resumes."),
    )

    def __init__(self, game: GameState, seat: Seat, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        groups: dict[int, list[tuple[str, str]]] = {game.cards.number: []} if game.cards.deal else {}
        for sequence, deal, text in list_moves(game, SEAT_ANGLES[seat]):
            groups.setdefault(deal, []).append((f"event-{sequence}", text))
        choices: list[tuple[str, Any]] = [("", gettext("The game as a whole"))]
        for deal, moves in groups.items():
            whole = (f"deal-{deal}", gettext("All of deal %(number)s") % {"number": deal})
            choices.append((gettext("Deal %(number)s") % {"number": deal}, [whole, *moves]))
        self.fields["about"].choices = choices  # type: ignore[attr-defined]
        if not groups:
            del self.fields["about"]
        if not hearings.may_pause(game, seat):
            del self.fields["pause"]

    def arguments(self) -> dict[str, Any]:
        """For `raise_dispute`."""
        kind, _dash, number = self.cleaned_data.get("about", "").partition("-")
        about = {"sequence" if kind == "event" else "deal": int(number)} if number else {}
        return {
            "reason": self.cleaned_data["reason"],
            "pause": self.cleaned_data.get("pause", False),
            **about,
        }


def list_directors(game: GameState) -> list[Player]:
    """The members who can be named for one of this game's disputes."""
    return list(Player.objects.active().filter(user__is_active=True).exclude(id__in=game.setup.players))


def list_kinds(game: GameState) -> dict[str, Any]:
    """The kinds of ruling that the game allows now."""
    samples: dict[str, list[d.Decision]] = {
        "stand": [d.LetStand()] if game.verdict or not game.setup.paper else [],
        "totals": [d.SetTotals((0, 0))],
        "adjust": [d.AdjustScore(0, 1)],
        "take-back": [d.TakeBack(sequence) for sequence in game.deal_moves],
        "void": [d.Redeal(1)],
        "void-board": [d.VoidBoard(deal) for deal in range(1, game.draws + 1)],
        "time": [d.GiveTime(0, 1)],
        "reopen": [d.Reopen(0)],
        "award": [d.Award(None)],
        "annul": [d.Annul()],
        "reverse": [d.Reverse(ruling.number) for ruling in game.disputes.rulings],
    }
    return {
        kind: wording
        for kind, wording in KINDS.items()
        if any(ruling_limits.allows(game, each) for each in samples[kind])
    }


class RulingForm(forms.Form):
    def __init__(self, game: GameState, kind: str, dispute: int | None, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.kind, self.dispute = kind, dispute
        self.fields.update(_fields_for(game, kind))
        self.fields["reason"] = _text_field(
            _("Reason"), _("It is shown with the ruling, also in the replay.")
        )
        if dispute:
            self.fields["keep_open"] = forms.BooleanField(
                label=_("Keep the dispute open for a further ruling"), required=False
            )
        self.fields["seen"] = forms.CharField(widget=forms.HiddenInput, initial=fingerprint(game))

    def proposal(self) -> Proposal:
        data = self.cleaned_data
        values = {**data, "kind": self.kind, "totals": (data.get("first"), data.get("second"))}
        if self.kind == "award" and data["winner"] < 0:
            values["winner"] = None
        decision = msgspec.convert(values, d.Decision)
        return Proposal(decision, data["reason"], self.dispute, not data.get("keep_open"), seen=data["seen"])


def _fields_for(game: GameState, kind: str) -> dict[str, forms.Field]:
    names, most = names_of(game), ruling_limits.MOST_ADJUSTMENT
    player = _choose(_("Player"), list(enumerate(names)), forms.RadioSelect)
    seconds = forms.IntegerField(
        label=_("Seconds to add"), min_value=1, max_value=ruling_limits.MOST_SECONDS, initial=120
    )
    match kind:
        case "totals":
            return {
                key: forms.IntegerField(label=name, min_value=0, max_value=MOST_POINTS)
                for key, name in zip(SEAT_ANGLES, names, strict=True)
            }
        case "adjust":
            hint = _("With a minus sign for a penalty, such as -10.")
            points = forms.IntegerField(label=_("Points"), help_text=hint, min_value=-most, max_value=most)
            return {"seat": player, "points": points}
        case "take-back":
            moves = [(at, text) for at, _deal, text in list_moves(game, "spectator") if at in game.deal_moves]
            return {"sequence": _choose(_("Undo this move, and all after it"), moves)}
        case "void":
            deals = [n for n in range(game.cards.number, 0, -1) if ruling_limits.allows(game, d.Redeal(n))]
            return {"deal": _choose(_("Void this deal, and any after it"), [(n, str(n)) for n in deals])}
        case "void-board":
            boards = [
                (n, str(n)) for n in range(1, game.draws + 1) if ruling_limits.allows(game, d.VoidBoard(n))
            ]
            return {"deal": _choose(_("Count this board for nothing at this table"), boards)}
        case "time":
            return {"seat": player, "seconds": seconds}
        case "reopen":
            seconds.label = _("Seconds to add for the player who lost")
            hidden = forms.IntegerField(widget=forms.HiddenInput, initial=0)
            return {"seconds": seconds if game.time_left_ms else hidden}
        case "award":
            return {
                "winner": _choose(
                    _("Winner"), [*enumerate(names), (-1, gettext("A draw"))], forms.RadioSelect
                )
            }
        case "reverse":
            rulings = [
                (ruling.number, f"{ruling.number}. {describe_decision(ruling.decision, names)}")
                for ruling in reversed(game.disputes.rulings)
                if ruling_limits.allows(game, d.Reverse(ruling.number))
            ]
            return {"ruling": _choose(_("Ruling"), rulings)}
    return {}


def _choose(
    label: Any, choices: list[tuple[int, str]], widget: type[forms.Widget] = forms.Select
) -> forms.Field:
    return forms.TypedChoiceField(label=label, choices=choices, coerce=int, widget=widget)
