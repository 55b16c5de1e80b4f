"""A small, made-up club to which every kind of event happens."""

from datetime import timedelta

import time_machine
from django.test import override_settings
from django.utils import timezone
from msgspec.structs import replace

from accounts.models import Club, User
from accounts.ratings.services import update_ratings
from accounts.signin.models import Role
from games.domain import decisions as d
from games.domain.terms import Terms, TimeControl
from games.eventlog.events import EVENT_TYPES
from games.models import StoredEvent
from games.services import disputes, paper, play, recording
from piquet_site.core import uptime
from piquet_site.core.models import Uptime
from tests.support.background import run_sweeps
from tests.support.games import new_game, play_on, sit_down, state_of
from tests.support.leagues import DAY, START, enter_results, league_of, new_league, open_next, play_season
from tests.support.server import ROOT
from tests.support.tournaments import (
    finish_round,
    games_of,
    new_duplicate,
    new_team_event,
    new_tournament,
    play_rounds,
    start_next,
    tournament_of,
)
from tournaments.desk.imports.actions import ImportResults
from tournaments.desk.imports.uploads import Upload
from tournaments.domain.stages import list_groups
from tournaments.files import imports
from tournaments.ladders import services as ladders
from tournaments.leagues.domain.plan import LeaguePlan
from tournaments.leagues.services import fixtures, seasons
from tournaments.leagues.services import organising as leagues
from tournaments.models import Tournament
from tournaments.services import (
    drop_in,
    ending,
    entries,
    festivals,
    groups,
    organising,
    prizes,
    results,
    rounds,
    teams,
)

MINUTE = timedelta(minutes=1)
ONE_DEAL = Terms("rubicon", {"deals": 1}, TimeControl(300, 2))


class Time:
    def __init__(self, traveller):
        self.traveller = traveller
        Uptime.objects.create(start=timezone.now(), end=timezone.now())

    def passes(self, period, *, site_is_up=True):
        self.traveller.shift(period)
        if site_is_up:
            Uptime.objects.filter(id=Uptime.objects.latest("end").id).update(end=timezone.now())
        else:
            Uptime.objects.create(start=timezone.now(), end=timezone.now())
        run_sweeps()


def live_through_everything():
    with time_machine.travel(START, tick=False) as traveller, override_settings(PIQUET_BOT_PAUSE=0):
        Club.objects.update_or_create(id=1, defaults={"name": "Sample Club", "time_zone": "Europe/London"})
        owner = User.objects.create_user("sample-owner", name="Sample Owner", role=Role.OWNER)
        users = [User.objects.create_user(f"sample-{n}", name=f"Sample {n}") for n in range(1, 7)]
        time = Time(traveller)
        for part in (
            _casual_games,
            _disputes,
            _paper_games,
            _club_night,
            _changes_of_course,
            _knockout,
            _online,
            _leagues,
            _ordinary_week,
            _groups_and_teams,
            _sections_and_prizes,
            _imports,
        ):
            part(time, owner, users)
            time.passes(MINUTE)
        play_on(new_game(*users[:2], seed="unfinished"), 8)
        _clock_jumps(time, users)
        update_ratings()
    assert not (missing := EVENT_TYPES.keys() - set(StoredEvent.objects.values_list("type", flat=True))), (
        missing
    )


def _casual_games(time, owner, users):
    for rule_set in ("classic", "rubicon", "au-cent"):
        play_on(new_game(*users[:2], Terms(rule_set), rated=True, seed=rule_set), bots=("club", "random"))
    play.resign(play_on(new_game(*users[2:4], ONE_DEAL, rated=True), 9).id, users[2].player_id)
    new_game(*users[:2], ready=False, appear_within=60)
    play_on(new_game(*users[4:], ONE_DEAL, rated=True), 4)
    time.passes(10 * MINUTE, site_is_up=False)
    time.passes(10 * MINUTE)


def _disputes(time, owner, users):
    ann, bill, cara = (user.player_id for user in users[:3])
    game_id = play_on(new_game(*users[:2], ONE_DEAL, rated=True, seed="disputed"), 12).id

    def rule(decision, dispute=None):
        disputes.give_ruling(game_id, owner, disputes.Proposal(decision, "A sample reason.", dispute))

    disputes.raise_dispute(game_id, ann, "A sample complaint.", deal=1)
    disputes.add_note(game_id, bill, 1, "A sample answer.")
    time.passes(10 * MINUTE)
    disputes.withdraw_dispute(game_id, ann, 1)
    disputes.raise_dispute(game_id, bill, "Another.", sequence=state_of(game_id).last_move)
    disputes.name_director(game_id, owner, 2, cara)
    disputes.inspect_cards(game_id, users[2], 2)
    rule(d.TakeBack(state_of(game_id).last_move), 2)
    for decision in (d.LetStand(), d.GiveTime(0, 30), d.AdjustScore(1, -5), d.Redeal(1)):
        rule(decision)
    play.resign(game_id, ann)
    rule(d.Reopen(60))
    sit_down(game_id)
    play_on(game_id)
    for decision in (d.Annul(), d.Reverse(7), d.Award(0)):
        rule(decision)


def _paper_games(time, owner, users):
    ann, bill = (user.player_id for user in users[:2])
    agreed, contested = (new_game(*users[:2], paper=True, rated=True) for _ in range(2))
    paper.note_deal(agreed, ann, 1, (40, 12))
    paper.report_result(agreed, ann, (104, 61))
    paper.confirm_result(agreed, bill, (104, 61))
    record = ROOT / "tests/games/records/examples/classic-whole-game.piquet"
    paper.attach_record(agreed, ann, record.read_text(encoding="utf-8"))
    paper.report_result(contested, ann, (101, 80))
    paper.report_result(contested, bill, (80, 101))
    disputes.give_ruling(contested, owner, disputes.Proposal(d.SetTotals((80, 101)), "The slip says so.", 1))


def _club_night(time, owner, users):
    ids = [user.player_id for user in users]
    night = new_tournament(users[:5], "Night", rounds=2, starts_at=timezone.now() + DAY)
    time.passes(DAY - 30 * MINUTE)
    organising.change_plan(
        night, replace(tournament_of(night).plan, margin_cap=50), by=owner, title="Club night"
    )
    organising.name_directors(night, ids[5:], by=owner)
    entries.check_in(night, ids[0], by=owner)
    entries.request_bye(night, ids[4], 2, "half-bye", by=owner)
    entries.keep_apart(night, ids[0], ids[1], by=owner)
    for paused in (True, False):
        organising.set_paused(night, paused, by=owner)
    rounds.draft_round(night, 1, by=owner)
    start_next(night)
    rounds.take_back_round(night, 1, by=owner)
    start_next(night)
    results.forfeit(night, 1, 1, 0, by=owner)
    results.lift_forfeit(night, 1, 1, by=owner, reason="They came.")
    rounds.call_time(night, 1, by=owner)
    finish_round(night)
    play_rounds(night)
    organising.set_rounds(night, 3, by=owner)
    entries.withdraw(night, ids[3], by=owner)
    play_rounds(night)
    ending.cancel(new_tournament(users, "Snowed off"), "Snow.", by=owner)

    nights = leagues.create_league("Nights", LeaguePlan(kind="nights"), by=owner).id
    open_next(nights)
    for counted in (False, True):
        seasons.count_night(nights, Tournament.objects.get(id=night), counted, by=owner)


def _changes_of_course(time, owner, users):
    ending.remove(new_tournament(users, "Made twice"), by=owner)
    night = new_tournament([*users[:5], owner], "Short night")
    entries.remove(night, owner.player_id, by=owner)
    (bye,) = start_next(night).sheet.sit_outs
    entries.admit(night, [users[5].player], by=owner)
    rounds.swap_players(night, users[5].player_id, bye, by=owner, reason="A late bus.")
    finish_round(night)
    results.clear_result(night, 1, 1, "", by=owner, reason="The wrong table.")
    finish_round(night)
    start_next(night)
    ending.finish(night, "The hall closed.", by=owner)

    level = new_tournament(users[:3], "All level", format="round-robin", playoff=2)
    play_rounds(level, 3, lambda t, match: (80, 80))
    results.settle_tie(level, "lots", by=owner)
    play_rounds(level)


def _clock_jumps(time, users):
    """Last, since `Time` knows only one era."""
    ann, bill = (user.player_id for user in users[2:4])
    game_id = new_game(*users[2:4], ONE_DEAL, ready=False)
    play.say_ready(game_id, ann, on_page=True)
    time.passes(MINUTE)
    for player in (bill, ann):
        play.say_ready(game_id, player)
    start_next(new_tournament(users[:4], "Still running", round_length=3600))
    time.traveller.shift(-MINUTE)
    uptime.beat()
    run_sweeps()


def _knockout(time, owner, users):
    cup = new_tournament(users[:4], "Cup", format="knockout")
    play_rounds(cup, 1, lambda t, match: (105, 60))
    start_next(cup)
    results.enter_result(cup, 1, 1, (60, 105), by=owner, reason="The slip was misread.")
    results.rule_on_bracket(cup, replay=True, by=owner, reason="They had not sat down.")
    finish_round(cup)
    results.enter_result(cup, 1, 2, (60, 105), by=owner, reason="So was this one.")
    results.rule_on_bracket(cup, replay=False, by=owner, reason="Too late to replay.")


def _online(time, owner, users):
    event = new_duplicate(users, 2, title="Duplicate", rounds=1, round_length=600)
    games = games_of(event)
    for game_id, bots in zip(games, [("club", "random"), ("random", "club"), ("club", "club")], strict=True):
        sit_down(game_id)
        play_on(game_id, 4 if game_id == games[-1] else None, bots=bots)
    time.passes(20 * MINUTE, site_is_up=False)
    time.passes(10 * MINUTE)
    play_on(games[-1])
    run_sweeps()
    disputes.give_ruling(games[0], owner, disputes.Proposal(d.VoidBoard(2), "It was overheard."))


def _leagues(time, owner, users):
    league = new_league(users[:4], window_days=7)
    leagues.change_league(league, "Sample League", replace(league_of(league).plan, best=2), by=owner)
    open_next(league)
    one, two = league_of(league).open_fixtures
    by_id = {user.player_id: user for user in users}
    first, second = (by_id[player] for player in one.players)

    def agree():
        at = timezone.now() + DAY
        fixtures.make_offer(league, one.id, by=first, times=[at])
        fixtures.accept_offer(league, one.id, at, by=second)

    agree()
    fixtures.back_out(league, one.id, by=second)
    agree()
    for period in (DAY - 30 * MINUTE, 30 * MINUTE, 60 * MINUTE):
        time.passes(period)
    fixtures.play_on_paper(league, one.id, by=first)
    enter_results([one])
    fixtures.extend(league, two.id, two.closes_at + DAY, by=owner, reason="Illness.")
    time.passes(two.closes_at + DAY - timezone.now() - 60 * MINUTE)
    time.passes(120 * MINUTE, site_is_up=False)
    time.passes(180 * MINUTE)
    fixtures.extend(league, two.id, timezone.now() + DAY, by=owner, reason="Still ill.")
    play_season(league)
    seasons.close_season(league, 1, by=owner)
    leagues.leave(league, users[0].player, by=owner)


def _ordinary_week(time, owner, users):
    ann, bill, cara, dev = (user.player for user in users[:4])
    recording.withdraw_record(recording.record_game((ann, bill), (104, 61), by=ann), ann.id)

    evening = new_tournament(users[:4], "Drop-in", format="drop-in")
    organising.describe(evening, description="All **welcome**.", place="The hall", fee="None", by=owner)
    drop_in.pair_now(evening, by=owner)
    called_off = tournament_of(evening).unfinished[0]
    drop_in.call_off(evening, *called_off.key, by=owner)
    drop_in.ask(evening, *called_off.players, by=owner)
    drop_in.set_paused(evening, called_off.players[1], True, by=owner)
    drop_in.close(evening, by=owner)
    finish_round(evening)

    ladder = new_tournament(users[:4], "Ladder", format="ladder")
    ladders.set_rung(ladder, dev.id, 3, by=owner)
    ladders.set_away(ladder, bill.id, True, by=owner)
    challenge = recording.record_game((cara, ann), (104, 61), by=cara, ladder=tournament_of(ladder).slug)
    paper.confirm_result(challenge, ann.id, (104, 61))


def _groups_and_teams(time, owner, users):
    trophy = new_tournament(users, "Trophy", format="groups")
    first, second = list_groups(tournament_of(trophy))
    groups.move_to_group(trophy, first[-1], 2, swap_with=second[-1], by=owner)
    play_rounds(trophy)

    match = new_team_event(4, format="knockout")
    start_next(match)
    key, team = next(iter(tournament_of(match).teams.items()))
    teams.set_line_up(match, 1, key, team.squad[::2], by=owner)
    teams.forfeit_team_match(match, 1, 1, 0, by=owner)
    teams.lift_team_forfeit(match, 1, 1, by=owner, reason="They came.")
    finish_round(match, lambda t, board: (105, 60))
    play_rounds(match)


def _sections_and_prizes(time, owner, users):
    major, minor = new_tournament(users[:4], "Major", rounds=2), new_tournament(users[4:], "Minor", rounds=1)
    festivals.hold_together("Sample Open", [festivals.Wanted(major), festivals.Wanted(minor)], by=owner)
    users[3].player.tags = ["junior"]
    users[3].player.save(update_fields=["tags"])
    prizes.set_prizes(
        major, [prizes.TypedPrize("Cup"), prizes.TypedPrize("Best junior", tag="junior")], by=owner
    )
    play_rounds(major)
    start_next(minor)


def _imports(time, owner, users):
    def bring_in(name, text):
        key = ImportResults(data={}, context={"upload": Upload(name, text)}).run("", owner)
        imports.run_steps()
        return key

    bring_in(
        "Old groups.csv",
        "round,group,first,second,score\n1,North,Sample 1,Sample 2,104-61\n1,South,Sample 3,Sample 4,1-0",
    )
    imports.undo_import(
        bring_in("Wrong.csv", "round,first,second,score\n1,Sample Ash,Sample Elm,104-61"), by=owner
    )
    imports.run_steps()
