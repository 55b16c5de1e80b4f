"""A report shows an event, proves itself with no database, and gives nothing away."""

import io
import re

import msgspec
import pytest
from django.core.management import call_command

from accounts.models import Player
from games.domain import decisions
from games.domain.signatures import public_key
from games.domain.terms import Terms
from games.eventlog.events import EVENT_TYPES
from games.models import Game, StoredEvent
from games.services import disputes, paper, recording
from games.services.exports import club_key
from tests.support.background import run_sweeps
from tests.support.games import play_on, sit_down, state_of
from tests.support.leagues import league_of, new_league, open_next, play_season
from tests.support.reports import check, no_database, reworded
from tests.support.tournaments import (
    games_of,
    new_team_event,
    new_tournament,
    play_rounds,
    start_next,
    tournament_of,
)
from tournaments.formats import FORMATS
from tournaments.leagues.domain.plan import LeaguePlan
from tournaments.leagues.presenters.tables import read_nights
from tournaments.leagues.services import organising as leagues
from tournaments.leagues.services import seasons
from tournaments.models import Tournament
from tournaments.presenters.standings import read_standings
from tournaments.reports import sealing
from tournaments.reports.collecting import collect_event, collect_season
from tournaments.reports.drawing import Report
from tournaments.reports.evidence import rebuild
from tournaments.reports.figures import read_cells
from tournaments.reports.making import write_report
from tournaments.reports.public_events import PUBLIC
from tournaments.services import drop_in, entries, rounds

pytestmark = pytest.mark.django_db

TWO_DEALS = Terms("rubicon", {"deals": 2})


def figures_of(evidence):
    """By the last word of each section's name."""
    report, sections = Report(evidence), {}
    for cell in read_cells(report.draw(), report.names):
        sections.setdefault(cell.section, []).extend(cell.figures)
    return {name.split()[-1]: shown for name, shown in sections.items()}


def play_online(tournament_id):
    start_next(tournament_id)
    for game_id in games_of(tournament_id):
        sit_down(game_id)
        play_on(game_id, bots=("club", "random"))
    run_sweeps()


def test_a_report_shows_the_event_and_verifies_with_no_database(night, tmp_path):
    file, out = tmp_path / "cup.html", io.StringIO()
    call_command("report", "winter-cup", file, stdout=out)

    with no_database():
        call_command("verify", str(file), key=public_key(club_key()), stdout=out)

    assert "Winter Cup: first is P1." in out.getvalue()
    assert "not this release" not in out.getvalue()
    shown = figures_of(collect_event(night))
    assert shown.keys() == {"podium", "bracket", "standings", "crosstable", "rounds", "terms", "ratings"}
    assert {"117", "48"} <= set(shown["rounds"])
    winner = Player.objects.get(name="P1").ratings.get()
    row = shown["ratings"][shown["ratings"].index("P1") :][:4]
    assert (row[1], row[3]) == (str(winner.games), str(winner.belief.rating))
    assert not re.search(r'(src|href)="(?!data:|#)|url\((?!["\']?data:)|<script', file.read_text("utf-8"))


def play_format(key, boards):
    if boards:
        return play_rounds(
            new_team_event(2 if FORMATS[key].stage.needs_teams else 4, boards, format=key, rounds=2)
        )
    event = new_tournament(4, format=key, rounds=2)
    t = tournament_of(event)
    if t.plan.has_rounds:
        return play_rounds(event)
    top, second = (Player.objects.get(name=name) for name in ("P1", "P2"))
    if t.plan.stage.takes_challenges:
        game_id = recording.record_game((second, top), (104, 61), by=second, ladder=t.slug)
        paper.confirm_result(game_id, top.id, (104, 61))
        run_sweeps()
    else:
        drop_in.record(event, second.id, top.id, (104, 61), by=None)
    return tournament_of(event)


@pytest.mark.parametrize(
    ("key", "boards"),
    [(key, 2 * each.stage.needs_teams) for key, each in FORMATS.items()] + [("swiss", 2), ("knockout", 3)],
)
def test_a_report_of_any_format_names_the_sites_winner(key, boards):
    t = play_format(key, boards)
    winners = [place.player.name for place in read_standings(t).places if place.rank == 1]

    verdict = check(write_report(collect_event(t.id)))

    assert f"{verdict.title}: first is {', '.join(winners)}." in verdict.lines
    assert len(rebuild(collect_event(t.id)).games) == Game.objects.count() > 0
    with reworded("Titre 7 : {}"):
        french = write_report(collect_event(t.id))
    assert check(french).lines[1:-1] == verdict.lines[1:]


def test_a_report_holds_nothing_private(ann, bill, cara, olga):
    Player.objects.filter(id=ann.player_id).update(phone="07700 900123", notes="Owes subs")
    event = new_tournament([ann, bill, cara, olga], venue="online", rounds=3, terms=TWO_DEALS)
    entries.keep_apart(event, ann.player_id, bill.player_id, by=olga)
    entries.change_seating(event, cara.player_id, table=7, by=olga)
    play_online(event)
    reopened = next(game for game in games_of(event) if olga.player_id not in state_of(game).setup.players)
    disputes.give_ruling(reopened, olga, disputes.Proposal(decisions.AdjustScore(0, 1), "A secret reason."))
    run_sweeps()
    rounds.draft_round(event, 2, by=olga)
    start_next(event)
    for game_id in (running := games_of(event)):
        sit_down(game_id)
        play_on(game_id, 5)

    report = write_report(collect_event(event))

    evidence = sealing.open_report(report.encode()).unpack()
    held = report + msgspec.json.encode(evidence).decode()
    secrets = [
        "@example.org",
        "07700",
        "Owes",
        "secret reason",
        "kept_apart",
        "round_drafted",
        'spare\\":false,\\"table\\":7',
    ]
    secrets += StoredEvent.objects.filter(stream=f"tournament:{event}").values_list("hash", flat=True)
    assert [secret for secret in secrets if secret in held] == []
    assert not {f"game:{game_id}" for game_id in running} & evidence.streams.keys()
    assert "Its 2 games replay to their results." in check(report).lines
    assert "was not over" in report


def test_every_event_is_either_public_or_known_to_be_withheld():
    withheld = {
        name for name, kind in EVENT_TYPES.items() if kind not in PUBLIC and name.startswith("tournament.")
    }

    assert {name.removeprefix("tournament.") for name in withheld} == {
        *("directors_named", "paused", "resumed", "reminded", "downtime_credited", "clock_set_back"),
        *("bye_requested", "kept_apart", "round_drafted", "player_paused", "opponent_asked"),
    }


def test_the_feats_are_those_of_the_players_pages():
    event = new_tournament(4, venue="online", rounds=1, terms=Terms("rubicon"), seed="feats")
    play_online(event)
    expected = {}
    for game in Game.objects.all():
        for side in ("first", "second"):
            counts = [getattr(game.tally, f"{side}_{feat}s") for feat in ("pique", "repique", "capet")]
            if any(counts):
                expected[getattr(game, side).name] = [str(count) for count in counts if count]

    shown = " ".join(figures_of(collect_event(event))["feats"])

    assert expected
    assert {name: rest.split() for name, rest in re.findall(r"(P\d)([ \d]*)", shown)} == expected


def test_names_stay_text(ann, bill):
    Player.objects.filter(id=ann.player_id).update(name='<b>"Ann"</b></body>')
    event = new_tournament([ann, bill], "<script>x</script>", rounds=1)
    play_rounds(event)

    report = write_report(collect_event(event))

    assert "<script>" not in report
    assert "<b>&quot;" not in report
    assert check(report).title == "<script>x</script>"


def test_a_season_of_divisions(tmp_path):
    league = new_league(8, division_size=4)
    open_next(league)
    play_season(league)
    call_command("report", league_of(league).slug, tmp_path / "season.html", stdout=io.StringIO())

    verdict = check((tmp_path / "season.html").read_bytes())

    assert verdict.title == "Town League, season 1"
    assert [line.split()[-1] for line in verdict.lines if "first is" in line] == ["P1.", "P5."]


def test_a_season_of_nights_has_the_sites_table(olga):
    league = leagues.create_league("Nights", LeaguePlan(kind="nights"), by=olga).id
    open_next(league)
    first = new_tournament(4, "First", format="round-robin")
    players = list(Player.objects.filter(id__in=tournament_of(first).entries))
    second = new_tournament(players[1:], "Second", format="round-robin")
    play_rounds(first, 1)
    entries.withdraw(first, players[0].id, by=None)
    for each in (first, second, new_team_event(2, format="round-robin")):
        play_rounds(each)
        seasons.count_night(league, Tournament.objects.get(id=each), True, by=olga)
    evidence = collect_season(league, 1)

    with no_database():
        drawn = Report(evidence).present()["nights"]

    assert [place.row for place in drawn.places] == [
        place.row for place in read_nights(league_of(league).seasons[0]).places
    ]
    assert check(write_report(evidence)).title == "Nights, season 1"
