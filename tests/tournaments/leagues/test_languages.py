from django.utils import translation

from accounts.models import Player, User
from tests.support.leagues import DAY, START, league_of, new_league, open_next
from tests.support.notices import told
from tests.support.tournaments import new_players
from tournaments.leagues.services.fixtures import accept_offer, make_offer
from tournaments.models import Tournament


def test_each_player_has_the_calendar_and_the_reminder_in_their_own_language(
    pair, ann, bill, client, wait_until
):
    Player.objects.filter(id=ann.player_id).update(language="fr")
    ann.player.refresh_from_db()
    for user in (ann, bill):
        User.objects.filter(id=user.id).update(calendar_key=user.username)

    assert "date limite pour" in client.get("/calendar/ann.ics").text
    assert "deadline for" in client.get("/calendar/bill.ics", headers={"Accept-Language": "fr"}).text

    make_offer(*pair.ids, by=ann, times=[START + DAY])
    accept_offer(*pair.ids, START + DAY, by=bill)
    wait_until(START + DAY * 0.99)
    with translation.override("fr"):
        assert "vous jouez contre Bill le mar. 5" in told(ann)[-1]
    assert "you play Ann on Tue 5 Jan" in told(bill)[-1]


def test_a_division_is_named_in_the_clubs_language_whatever_the_organisers(db):
    league_id = new_league(new_players(2))
    with translation.override("fr"):
        open_next(league_id)

    (division,) = league_of(league_id).open_season.tournaments
    assert str(Tournament.objects.get(id=division)) == "Town League, season 1, division 1"
