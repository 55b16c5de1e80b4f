"""No way into an account shows an organiser cards that she could not otherwise see."""

import re

import pytest
from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret
from django.test import Client
from django.urls import reverse

from accounts.codes.services import codes_of
from accounts.links.services import invite, issue_link
from accounts.membership import services as membership
from accounts.models import Player, User
from accounts.players.services import computer_players
from games.models import Game
from games.services.dispute_access import refuse_look
from games.services.disputes import raise_dispute
from games.services.play import enter_result, resign
from piquet_site.core.errors import Conflict, Forbidden
from tests.support.background import run_sweeps
from tests.support.disputes import first_round
from tests.support.games import new_game, state_of

PASSWORD, NEW = "a test password", "another good one"


@pytest.fixture
def oscar(db):
    return User.objects.create_user("oscar", PASSWORD, name="Oscar", role="organiser")


def opens(link):
    return Client().post(link, {"password": NEW}).status_code == 302


def sign_up_by(link, username="puppet"):
    client = Client()
    form = client.get(link, follow=True).context["form"]
    details = {"name": "Puppet", "username": username, "password1": PASSWORD}
    return lambda: client.post(reverse("account_signup"), {**form.initial, **details, "email": ""})


def dispute(game_id, user):
    raise_dispute(game_id, user.player_id, "Look at this.")


@pytest.mark.parametrize("ready", [False, True])
def test_no_link_opens_her_opponents_account_until_the_game_is_over(olga, ann, ready):
    early = issue_link(olga, ann.player)
    game_id = new_game(olga, ann, ready=ready)
    with pytest.raises(Forbidden, match="Olga – Ann"):
        issue_link(olga, ann.player)
    assert not opens(early)
    assert User.objects.get(id=ann.id).check_password(PASSWORD)
    if ready:
        resign(game_id, olga.player_id)
        assert opens(early)


def test_no_link_opens_a_rivals_account_at_another_table(olga, ann, bill, cara):
    first_round(olga, ann, bill, cara, venue="online")
    for rival in (ann, bill, cara):
        with pytest.raises(Forbidden, match="not playing"):
            issue_link(olga, rival.player)


@pytest.mark.parametrize("venue", ["online", "paper"])
def test_no_link_opens_a_rivals_account_between_online_rounds(olga, oscar, ann, bill, cara, venue):
    early = issue_link(olga, ann.player)
    _cup, games = first_round(olga, ann, bill, cara, venue=venue)
    for game_id in games:
        enter_result(game_id, (104, 61), actor=oscar.player_id)
    run_sweeps()
    assert not Game.objects.unfinished().exists()

    assert opens(early) == (venue == "paper")
    assert opens(issue_link(oscar, ann.player))
    if venue == "online":
        with pytest.raises(Forbidden, match="Winter Cup"):
            issue_link(olga, ann.player)


def test_an_organiser_who_is_not_playing_helps_before_the_deal_or_when_she_could_look(oscar, ann, bill):
    new_game(ann, bill, ready=False)
    assert opens(issue_link(oscar, ann.player))
    game_id = new_game(ann, bill)
    with pytest.raises(Forbidden, match="calls the director"):
        issue_link(oscar, ann.player)
    dispute(game_id, bill)
    assert opens(issue_link(oscar, ann.player))


def test_paper_games_and_practice_lock_nobody_out(olga, ann):
    new_game(olga, ann, paper=True)
    new_game(ann, *computer_players("club"))
    assert opens(issue_link(olga, ann.player))


def test_a_link_is_not_for_its_maker(olga, ann, browser_of):
    assert browser_of(olga).get(issue_link(olga, ann.player)).status_code == 409


def test_no_sign_up_claim_merge_or_code_takes_the_seat_of_a_record_in_play(client, olga, ann):
    dora = Player.objects.create(name="Dora")
    submit = sign_up_by(issue_link(olga, dora))
    game_id = new_game(olga, dora)
    assert submit().status_code == 403
    for main, refusal in ((ann, Forbidden), (olga, Conflict)):
        with pytest.raises(refusal):
            membership.merge(olga, dora, main.player)
    assert not User.objects.filter(player=dora).exists()
    client.post(reverse("hall-code"), {"code": codes_of([dora])[dora.id]})
    assert client.get(reverse("game", args=[game_id])).context["table"].seat is None


def test_an_owner_leaves_her_opponents_second_factor_alone(olga, ann):
    TOTP.activate(ann, generate_totp_secret())
    new_game(olga, ann)
    with pytest.raises(Forbidden):
        membership.remove_second_factor(olga, ann.player)


def test_what_she_left_on_an_account_does_not_let_her_back_in(smtp, olga, ann, api_of):
    hers = Client()
    hers.post(issue_link(olga, ann.player), {"password": NEW})
    hers.post(reverse("account_reauthenticate"), {"password": NEW})
    hers.post(reverse("change-address"), {"email": "olga2@example.org"})
    token, anns = api_of(ann), Client()
    anns.post(reverse("account_login"), {"login": "ann", "password": NEW})
    change = {"oldpassword": NEW, "password1": PASSWORD, "password2": PASSWORD}
    assert "API tokens ended" in anns.post(reverse("account_change_password"), change, follow=True).text
    assert [each.get("/api/v1/me/").status_code for each in (hers, token, anns)] == [401, 401, 200]

    game_id = new_game(olga, ann)
    hers.post(reverse("account_reset_password"), {"email": "olga2@example.org"})
    run_sweeps()
    sent = "".join(mail.get_content() for mail in smtp.received if mail["To"] == "olga2@example.org")
    form = hers.get(re.search(r"http://\S+/key/\S+", sent)[0]).url
    reset = {"password1": NEW, "password2": NEW}
    assert "when the game is over" in hers.post(form, reset).text
    assert User.objects.get(id=ann.id).check_password(PASSWORD)
    resign(game_id, olga.player_id)
    assert hers.post(form, reset).status_code == 302


@pytest.mark.parametrize("way", ["link", "role", "invitation"])
def test_a_login_that_she_got_hold_of_during_the_game_may_not_look(olga, oscar, ann, cara, browser_of, way):
    game_id = new_game(olga, ann)
    dispute(game_id, olga)
    assert refuse_look(state_of(game_id), oscar) is None
    if way == "link":
        assert opens(issue_link(olga, oscar.player))
    elif way == "role":
        browser_of(olga).post(
            reverse("admin:player-action", args=[cara.player_id, "role"]), {"role": "organiser"}
        )
    else:
        sign_up_by(invite(olga))()
    puppet = User.objects.get(username={"link": "oscar", "role": "cara", "invitation": "puppet"}[way])
    assert refuse_look(state_of(game_id), puppet).code == "handed-over"
    with pytest.raises(Forbidden):
        issue_link(puppet, ann.player)
