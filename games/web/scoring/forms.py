"""Asking for the score of a record, or of two hands."""

from dataclasses import dataclass
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games import engine, labels
from games.engine import HAND_SIZE, Cards
from games.records import MAX_BYTES, RecordError, Scoresheet, score_record
from games.records.text import split_lines
from games.records.writer import write_hands
from games.rulesets import DEFAULT_RULE_SET, PACK_OF_36
from games.web.table.forms import TermsForm
from piquet_site.core.errors import translate

_PACK = [(card, card) for card in PACK_OF_36]


class RecordForm(forms.Form):
    """Once valid, `scored` is the score. After a fault in the record, `faulty_line` is its text."""

    record = forms.CharField(
        label=_("Paste or type the record"),
        required=False,
        # Blank lines at the top count toward the line that an error names.
        strip=False,
        widget=forms.Textarea({"rows": 12, "spellcheck": "false", "autocapitalize": "off"}),
    )
    file = forms.FileField(
        label=_("Or choose a file"), help_text=_("Plain text, 1 MB at most."), required=False
    )

    scored: Scoresheet | None = None
    faulty_line = ""

    def clean(self) -> dict[str, Any]:
        upload, typed = self.cleaned_data.get("file"), self.cleaned_data.get("record", "")
        if self.errors:
            return self.cleaned_data
        if not upload and not typed.strip():
            raise forms.ValidationError(_("Paste a record, or choose a file."))
        try:
            lines = split_lines(upload.read(MAX_BYTES + 1) if upload else typed)
        except RecordError as error:
            raise forms.ValidationError(translate(error)) from None
        text = "\n".join(lines)
        try:
            self.scored = score_record(text)
        except RecordError as error:
            self.add_error(None, labels.describe_fault(error))
            if error.rule in ("not-text", "too-large"):
                return self.cleaned_data
            self.faulty_line = lines[error.line - 1][:200]
        # A file's text goes into the box, where it can be corrected.
        self.data = {"record": text}
        return self.cleaned_data


@dataclass(frozen=True)
class Table:
    """Where the game stood before the deal. Pairs are elder's, then younger's."""

    rules: engine.Rules
    names: labels.Names
    totals: tuple[int, int]


class TableForm(TermsForm):
    """The rules, the players and the totals before the deal. Once valid, `table` holds them."""

    elder_name = forms.CharField(label=_("Elder's name"), max_length=40, required=False)
    younger_name = forms.CharField(label=_("Younger's name (the dealer)"), max_length=40, required=False)
    elder_total = forms.IntegerField(
        label=_("Elder's total so far"), min_value=0, max_value=9999, required=False
    )
    younger_total = forms.IntegerField(
        label=_("Younger's total so far"), min_value=0, max_value=9999, required=False
    )
    passed = forms.BooleanField(required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        roles = (labels.name_role(elder=True), labels.name_role(elder=False))
        self.table = Table(engine.make_rules(DEFAULT_RULE_SET), roles, (0, 0))

    def clean(self) -> dict[str, Any]:
        chosen = super().clean()
        if not self.has_table_errors:
            elder, younger = self.table.names
            names = (chosen["elder_name"] or elder, chosen["younger_name"] or younger)
            totals = (chosen["elder_total"] or 0, chosen["younger_total"] or 0)
            try:
                self.table = Table(self.terms().rules, names, totals)
                engine.new_game(self.table.rules, totals=totals)
            except engine.RulesError as error:
                self.add_error("younger_total" if totals[1] > totals[0] else "elder_total", translate(error))
        return chosen

    @property
    def player_fields(self) -> list[forms.BoundField]:
        return [self[f"{role}_{what}"] for role in ("elder", "younger") for what in ("name", "total")]

    @property
    def has_table_errors(self) -> bool:
        return any(name in TableForm.base_fields or name.startswith("house_") for name in self.errors)

    @property
    def has_players(self) -> bool:
        return any(field.value() for field in self.player_fields)


class CardsForm(TableForm):
    """Both hands after the exchange, and the cards played so far. Once valid, see `record` and `scored`."""

    elder = forms.MultipleChoiceField(label=_("Elder's hand"), choices=_PACK, required=False)
    younger = forms.MultipleChoiceField(label=_("Younger's hand"), choices=_PACK, required=False)
    played = forms.MultipleChoiceField(choices=_PACK, required=False)

    record: str
    scored: Scoresheet
    #: The cards of the play that these hands allow, and why any later ones were left out.
    played_cards: Cards = ()
    play_fault = ""

    def clean(self) -> dict[str, Any]:
        chosen = super().clean()
        if self.errors:
            return chosen
        hands = (tuple(dict.fromkeys(chosen["elder"])), tuple(dict.fromkeys(chosen["younger"])))
        self._check_hand("elder", hands[0], ())
        self._check_hand("younger", hands[1], hands[0])
        if not self.errors:
            self._score(hands, tuple(chosen["played"][: 2 * HAND_SIZE]))
        return chosen

    def _score(self, hands: tuple[Cards, Cards], played: Cards) -> None:
        """Keep as much of the play as still fits, since a hand may have been corrected after it was entered."""
        for count in range(len(played), -1, -1):
            try:
                self._score_as_record(hands, played[:count])
            except RecordError as error:
                self.play_fault = labels.explain_fault(error)
            else:
                self.played_cards = played[:count]
                return
        self.add_error(None, self.play_fault)

    def _score_as_record(self, hands: tuple[Cards, Cards], played: Cards) -> None:
        """Write the cards as a record and score that. An earned pique counts as declared, unless it was passed."""
        table, passed = self.table, self.cleaned_data["passed"]
        for declared in (False, True):
            self.record = write_hands(table.rules, table.names, table.totals, hands, played, declared)
            self.scored = score_record(self.record)
            if passed or not any(note.code == "pique-not-declared" for note in self.scored.notes):
                return

    @property
    def hand_fields(self) -> list[forms.BoundField]:
        return [self["elder"], self["younger"]]

    def _check_hand(self, field: str, hand: Cards, other: Cards) -> None:
        if sixes := [card for card in hand if card not in self.table.rules.pack]:
            message = gettext("These rules are played without sixes: take out %(cards)s.")
            self.add_error(field, message % {"cards": labels.sign_cards(sixes)})
        elif shared := [card for card in hand if card in other]:
            self.add_error(field, gettext("In both hands: %(cards)s.") % {"cards": labels.sign_cards(shared)})
        elif len(hand) != HAND_SIZE:
            self.add_error(field, gettext("Pick twelve cards, not %(count)s.") % {"count": len(hand)})
