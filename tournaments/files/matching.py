"""Telling which of the club's players a name in a file stands for, and remembering what organisers have said."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from accounts.models import Player
from accounts.players.models import PlayerQuerySet, Status
from piquet_site.core.translatable import gettext_noop

from .models import NameAnswer
from .sheets import Problem, name_key
from .sheets.cells import strip_markup
from .sheets.likeness import NameIndex

#: An answer is a member's id or name, `NEW`, or `SAME_AS` followed by another name in the file.
NEW, SAME_AS = "new", "="
Answers = Mapping[str, str]
#: The most pairs of names that are compared letter by letter.
_MOST_COMPARED = 2_000_000


@dataclass(frozen=True)
class Question:
    """Who a name is, where no one member has exactly that name."""

    name: str
    #: The answers on offer besides `NEW`, likeliest first, with their labels.
    options: dict[str, str]
    #: Given, remembered or suggested. Empty if several are equally likely.
    answer: str
    #: The answer is only suggested, and the user must see it before anything is written.
    is_open: bool = False
    is_remembered: bool = False


def list_records() -> PlayerQuerySet:
    # Applicants are left out, since nobody has checked their names.
    return Player.objects.people().filter(status__in=[Status.MEMBER, Status.SUSPENDED])


class Roster:
    """The club's records by name, as they were before the import. `size` is how many names will be asked about."""

    def __init__(self, size: int) -> None:
        self.records = list_records().select_related("user").in_bulk()
        self._named: defaultdict[str, list[Player]] = defaultdict(list)
        for record in self.records.values():
            self._named[name_key(strip_markup(record.name))].append(record)
        self._remembered = dict(NameAnswer.objects.values_list("key", "player_id"))
        self._members, self._newcomers = NameIndex(self._named), NameIndex()
        self._added: set[str] = set()
        self._is_small = size * (size + len(self.records)) <= _MOST_COMPARED

    def find_main(self, record: Player) -> Player:
        return self.records.get(record.main_id, record)

    def list_named(self, name: str) -> list[Player]:
        return self._named.get(name_key(strip_markup(name)), [])

    def ask(self, name: str, answers: Answers, apart: Iterable[str] = ()) -> Question:
        """Ask who a name is. It cannot be any of the names or ids that are `apart`, such as its opponents."""
        apart = set(apart)
        namesakes = self._offer(self.list_named(name), ())
        likely = namesakes or self._offer_names(
            self._members.find_likely(name), self._newcomers.find_likely(name), apart
        )
        options = dict(likely)
        if self._is_small and not namesakes:
            options |= self._offer_names(
                self._members.find_possible(name), self._newcomers.find_possible(name), apart
            )
        given, remembered = answers.get(name, ""), self._remembered.get(name_key(name), "")
        # Which of two namesakes was meant last time says nothing of this time.
        chosen = self.records.get(given or ("" if namesakes else remembered))
        if (
            given not in ("", NEW) and not chosen and given not in options
        ):  # Another's name, as a command gives it.
            named = self._offer(self.list_named(given), ())
            chosen, given = (
                (self.records[min(named)], min(named))
                if len(named) == 1
                else (None, SAME_AS + given.removeprefix(SAME_AS))
            )
        if chosen and (given or chosen.main_id not in apart):
            offer = self._offer([chosen], ())
            return Question(name, offer | options, chosen.main_id, is_remembered=chosen.id == remembered)
        if given.removeprefix(SAME_AS) in self._added and given not in options:
            options[given] = given.removeprefix(SAME_AS)
        if given == NEW or given in options:
            return Question(name, options, given)
        if given:  # It names nobody, and must not pass for no answer.
            return Question(name, options or {NEW: name}, "", is_open=True)
        return Question(
            name, options, NEW if not likely else "" if len(likely) > 1 else min(likely), bool(likely)
        )

    def add_newcomer(self, name: str) -> None:
        """Let later names be taken for this one."""
        self._newcomers.add(name)
        self._added.add(name)

    def _offer(self, records: Iterable[Player], apart: Iterable[str]) -> dict[str, str]:
        players = {main.id: main for main in map(self.find_main, records) if main.id not in apart}
        names = [player.name for player in players.values()]
        return {
            key: f"{each} ({each.email or each.id})" if names.count(each.name) > 1 else each.name
            for key, each in players.items()
        }

    def _offer_names(
        self, members: Sequence[str], newcomers: Sequence[str], apart: set[str]
    ) -> dict[str, str]:
        offered = self._offer((record for key in members for record in self._named[key]), apart)
        return offered | {SAME_AS + name: name for name in newcomers if name not in apart}


def remember(answers: Mapping[str, str]) -> None:
    """Keep each spelling that was taken for a player of another name, in place of any earlier answer."""
    names = {key: each.name for key, each in Player.objects.in_bulk(set(answers.values())).items()}
    by_key = {name_key(spelling): (spelling, player_id) for spelling, player_id in answers.items()}
    NameAnswer.objects.filter(
        key__in=by_key.keys() & NameAnswer.objects.values_list("key", flat=True)
    ).delete()
    NameAnswer.objects.bulk_create(
        NameAnswer(key, spelling, player_id)
        for key, (spelling, player_id) in by_key.items()
        if key != name_key(names[player_id])
    )


def describe_question(question: Question) -> Problem:
    if question.answer and question.answer != NEW:
        message = gettext_noop("“%(name)s” is taken for %(others)s.")
        return Problem(message, {"name": question.name, "others": question.options[question.answer]})
    message = (
        gettext_noop("“%(name)s” will be a new player, but is like: %(others)s.")
        if question.answer
        else gettext_noop("“%(name)s” could be any of: %(others)s. Say which.")
    )
    return Problem(message, {"name": question.name, "others": "; ".join(question.options.values())})


def list_spellings(player_ids: Sequence[str]) -> list[str]:
    return list(NameAnswer.objects.filter(player_id__in=player_ids).values_list("spelling", flat=True))


def forget_spellings(player_ids: Sequence[str]) -> None:
    NameAnswer.objects.filter(player_id__in=player_ids).delete()
