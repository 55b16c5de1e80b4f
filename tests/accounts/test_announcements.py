import pytest
from django.template import Context, Template

from accounts.announcements.models import Announcement
from accounts.announcements.services import announce
from accounts.models import Mail, Notice, Player
from accounts.personal.erasure import erase_account
from tests.support.leagues import new_league
from tests.support.notices import told
from tests.support.tournaments import new_tournament
from tournaments.services import entries, organising

API = "/api/v1/announcements/"


def draw(*audiences):
    template = Template("{% load announcements %}{% announcements first second %}")
    return template.render(Context(dict(zip(["first", "second"], audiences, strict=False))))


def test_the_club_hears_once_and_visitors_do_not(olga, ann, bill, browser_of):
    Player.objects.filter(id=bill.player_id).update(is_visitor=True)
    browser, form = browser_of(olga), {"text": "**No** club on Monday", "csrfmiddlewaretoken": "drawn-once"}
    assert "1 player gets a notice" in browser.get("/announcements/").text

    for _click in range(2):
        assert browser.post("/announcements/", form).status_code == 302

    assert [told(each) for each in (ann, bill, olga)] == [["No club on Monday"], [], []]
    assert draw("club").count("<strong>No</strong> club on Monday") == 1
    assert "Take it down" not in browser_of(ann).get("/announcements/").text


def test_a_director_announces_to_their_own_event_only(olga, ann, bill, cara, api_of):
    ours, other = new_tournament([ann, bill]), new_tournament([cara], "Spring Cup")
    organising.name_directors(ours, [cara.player_id], by=olga)
    entries.withdraw(ours, bill.player_id, by=None)

    answers = [
        api_of(cara).post(API, {"to": to, "text": "Tea is served."}).status_code
        for to in (f"tournament:{ours}", f"tournament:{other}", "club", "tournament:none", "x")
    ]

    assert answers == [201, 403, 403, 404, 404]
    assert (told(ann, kind="news"), told(bill, kind="news")) == (["Winter Cup: Tea is served."], [])
    listed = api_of(None).get(API, {"to": f"tournament:{ours}"}).json()["results"]
    assert [each["text"] for each in listed] == ["Tea is served."]
    assert api_of(None).get(API, {"to": f"tournamnet:{ours}"}).status_code == 404
    assert "Tea" in draw("club", f"tournament:{ours}")
    assert "Tea" not in draw("club", f"tournament:{other}")


def test_a_league_hears(olga, ann, bill, cara):
    announce(olga, f"league:{new_league([ann, bill])}", "Fees are due.")

    assert (told(ann, kind="news"), told(cara)) == (["Town League: Fees are due."], [])


def test_taking_down_withdraws_the_notices_and_unsent_mail(olga, ann, api_of, settings):
    settings.EMAIL_URL = "smtp://127.0.0.1"
    path = f"{API}{announce(olga, 'club', 'Wrong day').id}/"
    assert Mail.objects.count() == 1
    assert api_of(ann).delete(path).status_code == 403

    assert [api_of(olga).delete(path).status_code for _click in range(2)] == [204, 204]
    assert [model.objects.count() for model in (Announcement, Notice, Mail)] == [0, 0, 0]


@pytest.mark.parametrize("text", [" ", "x" * 2001])
def test_a_refused_text_is_kept(olga, browser_of, text):
    page = browser_of(olga).post("/announcements/", {"text": text}).text

    assert f">{text}</textarea>" in page
    assert "errorlist" in page
    assert not Announcement.objects.exists()


def test_an_authors_words_are_in_their_download_and_go_on_erasure(olga, ann, cara, browser_of):
    event = new_tournament([ann])
    organising.name_directors(event, [cara.player_id], by=olga)
    announce(cara, f"tournament:{event}", "Ring me on 0123.")
    assert "0123" in browser_of(cara).get("/account/download/").text

    erase_account(cara)

    assert (draw(f"tournament:{event}").strip(), told(ann, kind="news")) == ("", [])
