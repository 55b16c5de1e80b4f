"""Making a tournament, and changing how it is run."""

from collections.abc import Iterable

from django.db.models import Model
from django.utils.text import slugify
from django.utils.translation import gettext as _
from msgspec.structs import replace

from accounts.models import Player, User
from accounts.players.services import players_by_id
from accounts.signin.access import require_organiser
from games import engine
from games.eventlog import store
from games.eventlog.events import TextRef
from games.eventlog.texts import keep_text, read_texts
from piquet_site.core import ids
from piquet_site.core.errors import Conflict, Refusal, translate
from piquet_site.core.names import clean_name
from piquet_site.core.transactions import writing
from tournaments.domain import events as e
from tournaments.domain.duplicate import LEAST_TABLES, as_duplicate
from tournaments.domain.evolve import TOURNAMENT
from tournaments.domain.plan import Plan
from tournaments.domain.playoff import find_passed_over
from tournaments.domain.stages import StageView
from tournaments.domain.state import TournamentState
from tournaments.models import Tournament

from .settings import changes_fixed_setting, check_bounds
from .writing import direct

TITLE_LENGTH = 100
REASON_LENGTH = 500
DETAIL_LENGTHS = {"description": 5000, "place": 200, "fee": 100}


def create_tournament(
    title: str, plan: Plan, *, by: User | None, slug: str = "", parent: str = ""
) -> TournamentState:
    """Create a tournament. Without a slug, one is made from the title."""
    if by:
        require_organiser(by)
    check_plan(plan)
    with writing(lock="tournament-slugs"):
        if slug and Tournament._base_manager.filter(slug=slug).exists():
            raise Conflict("slug-taken", _("There is already a tournament at “%(slug)s”.") % {"slug": slug})
        with store.write(TOURNAMENT, ids.new_id(), actor=by.player_id if by else "") as writer:
            writer.append(
                e.Created(slug or free_slug(Tournament, title), keep_text(clean_name(title)), plan, parent)
            )
    return writer.state


def copy_plan(plan: Plan) -> Plan:
    """Copy a plan without what belongs to a league, an import or a simulation."""
    return replace(plan, by_arrangement=False, imported=False, given_bracket=False, given_defeat=0, seed=None)


def check_plan(plan: Plan) -> None:
    try:
        engine.make_rules(plan.terms.rule_set, plan.terms.house)
    except engine.RulesError as error:
        raise Refusal("bad-rules", translate(error)) from error
    times = [time for time in (plan.starts_at, *plan.round_times) if time]
    problems: dict[str, object] = {
        _("This format cannot be followed by a playoff."): plan.playoff and len(plan.stages) < 2,
        _("This format is not for teams."): plan.team_boards and not plan.stage.allows_teams,
        _("This format is for teams. Say how many boards they have."): plan.stage.needs_teams
        and not plan.team_boards,
        _("Each board of a team match is one game, and is not duplicate."): plan.team_boards
        and (plan.games > 1 or plan.duplicate),
        _("At least one of each group must go through."): plan.stage.has_groups
        and not (plan.qualify or plan.imported),
        _("Each round must start later than the one before."): times != sorted(set(times)),
        _("It must end later than it starts."): times and plan.ends_at and plan.ends_at <= times[0],
        _("Buchholz breaks no ties when all play all."): set(plan.tie_breaks)
        - set(plan.stage.allowed_tie_breaks),
    }
    if plan.duplicate:
        problems |= _find_duplicate_problems(plan)
    if found := [
        *check_bounds(plan),
        *(list_field_problems(plan, plan.limit) if plan.limit else ()),
        *(problem for problem, applies in problems.items() if applies),
    ]:
        raise Refusal("bad-settings", " ".join(found))


def list_field_problems(plan: Plan, entrants: int) -> list[str]:
    """Say why a plan cannot be played by so many players, or teams."""
    if problem := plan.stage.check_field(entrants):
        return [translate(problem)]
    text = _("A knockout of the top %(through)s needs at least %(through)s entrants, not %(entrants)s.")
    return [text % {"through": plan.playoff, "entrants": entrants}] if plan.playoff > entrants else []


def _find_duplicate_problems(plan: Plan) -> dict[str, object]:
    boards, least = plan.terms.house.get("deals"), 2 * LEAST_TABLES
    return {
        _("Duplicate is for an online Swiss or round robin."): (
            plan.venue != "online" or not plan.stage.allows_duplicate or plan.by_arrangement
        ),
        _("A duplicate match is one game of a fixed number of boards, dealt in turn."): (
            not boards or plan != as_duplicate(plan, int(boards))
        ),
        _("Duplicate needs at least %d players.") % least: plan.limit is not None and plan.limit < least,
    }


def change_plan(tournament_id: str, plan: Plan, *, by: User | None, title: str = "") -> None:
    """Change the settings, and the title if one is given."""
    check_plan(plan)
    with direct(tournament_id, by) as writer:
        _check_change(writer.state, plan)
        if (title := clean_name(title)) and title not in read_texts([writer.state.title]).values():
            writer.append(e.Renamed(keep_text(title)))
        if plan != writer.state.plan:
            writer.append(e.PlanChanged(plan))


def describe(tournament_id: str, *, by: User | None, **details: str) -> None:
    """Change any of the description, the place and the fee. An empty one is taken away."""
    if any(len(text) > DETAIL_LENGTHS[name] for name, text in details.items()):
        limits = _("A description may have %(description)s characters, a place %(place)s and a fee %(fee)s.")
        raise Refusal("too-long", limits % DETAIL_LENGTHS)
    with direct(tournament_id, by) as writer:
        old = read_details(writer.state)
        changed = {name: text.strip() for name, text in details.items() if text.strip() != old[name]}
        if texts := {name: keep_text(text) if text else None for name, text in changed.items()}:
            writer.append(replace(writer.state.details, **texts))


def read_details(t: TournamentState) -> dict[str, str]:
    """Read the description, the place and the fee, in one query at most."""
    refs = {name: getattr(t.details, name) for name in DETAIL_LENGTHS}
    texts = read_texts(refs.values())
    return {name: texts[ref.id] if ref else "" for name, ref in refs.items()}


def set_rounds(tournament_id: str, rounds: int, *, by: User | None) -> None:
    """Add rounds, even to a finished tournament, or drop those not yet published."""
    with direct(tournament_id, by) as writer:
        plan = replace(writer.state.plan, rounds=rounds)
        if not plan.stage.has_chosen_rounds:
            raise Conflict("not-swiss", _("This format takes as many rounds as it needs."))
        check_plan(plan)
        _check_change(writer.state, plan)
        if plan != writer.state.plan:
            writer.append(e.PlanChanged(plan))


def name_directors(tournament_id: str, player_ids: Iterable[str], *, by: User) -> None:
    require_organiser(by)
    with direct(tournament_id, by) as writer:
        if (players := tuple(sorted(set(player_ids)))) != writer.state.directors:
            writer.append(e.DirectorsNamed(players))


def set_paused(tournament_id: str, paused: bool, *, by: User | None) -> None:
    """Stop, or resume, starting rounds and calling time automatically. Games in play go on."""
    with direct(tournament_id, by) as writer:
        if paused != writer.state.paused:
            writer.append(e.Paused() if paused else e.Resumed())


def keep_reason(reason: str, by: User | None) -> TextRef:
    if not reason.strip():
        raise Refusal("needs-reason", _("Give a reason. It is kept in the tournament's history."))
    return keep_text(reason.strip(), author=by.player_id if by else "")


def reject_bots(players: Iterable[Player]) -> None:
    if any(player.bot for player in players):
        raise Conflict("not-online", _("Computer players cannot hold real cards."))


def _check_change(t: TournamentState, plan: Plan) -> None:
    if plan.venue not in ("online", t.plan.venue):
        reject_bots(
            players_by_id(p for each in t.entries.keys() - t.withdrawn for p in t.players_of(each)).values()
        )
    if t.entries and bool(plan.team_boards) != bool(t.plan.team_boards):
        raise Conflict("has-entries", _("To change between players and teams, remove the entries first."))
    moves_tables = (plan.first_table, plan.team_boards) != (t.plan.first_table, t.plan.team_boards)
    if (
        t.teams
        and moves_tables
        and (t.unfinished or t.draft or any(each.seating.table for each in t.entries.values()))
    ):
        raise Conflict(
            "tables-in-use", _("The tables cannot be renumbered while a team is paired, or has a fixed one.")
        )
    if (t.rounds or t.opened_at) and changes_fixed_setting(t.plan, plan):
        raise Conflict(
            "begun", _("The format, rules, clock and match length cannot change once play has begun.")
        )
    reshaped = any(
        getattr(plan, name) != getattr(t.plan, name)
        for name in ("rounds", "playoff", "third_place", "qualify")
    )
    if t.ended_early and reshaped:
        raise Conflict("over", _("This tournament was ended early, so it can have no more rounds."))
    if plan.stage.has_chosen_rounds and plan.rounds < len(t.table_rounds):
        raise Conflict("round-published", _("A published round cannot be dropped. Take it back first."))
    if t.rounds and reshaped and (problem := plan.stage.check_start(StageView(t))):
        raise Refusal("bad-settings", translate(problem))
    if t.bracket_seeds and reshaped:
        raise Conflict("bracket-begun", _("The knockout has begun, so its shape cannot change."))
    if set(find_passed_over(replace(t, plan=plan))) - set(find_passed_over(t)):
        raise Conflict(
            "bracket-begun", _("The playoff has begun, and this would change who qualified for it.")
        )


def free_slug(model: type[Model], title: str) -> str:
    """Find an unused slug for a tournament or a league. The caller holds the lock on that model's slugs."""
    stem = slugify(title)[:50].strip("-_") or model.__name__.lower()
    taken = set(model._base_manager.filter(slug__startswith=stem).values_list("slug", flat=True))
    candidates = [stem, *(f"{stem}-{number}" for number in range(2, len(taken) + 2))]
    return next(slug for slug in candidates if slug not in taken)
