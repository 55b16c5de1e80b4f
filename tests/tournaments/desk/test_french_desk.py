"""The desk understands what a French organiser types, and its guards hold in any language."""

import re
from datetime import date, time

import pytest
from django.core.exceptions import ValidationError
from django.urls import reverse
from django.utils import timezone, translation

from tests.support.desk import filled_in, words_of
from tests.support.tournaments import start_next, tournament_of
from tournaments.desk.schedule_form import WallTimesField
from tournaments.desk.titles import move_date
from tournaments.models import Tournament

NEW = "/admin/tournaments/tournament/add/"


def speak(client, language):
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = language
    return client


def test_french_numbers_dates_and_times_are_read_and_saved_unchanged_in_english(olga, browser_of):
    client = speak(browser_of(olga), "fr")
    page = client.get(NEW)
    assert 'value="0,5"' in page.text
    typed = {
        "win": "1,5",
        "starts": "05/01/2097 19h30",
        "pace": "times",
        "round_times": "20 h 15\n12/01/2097 à 19h",
    }
    response = client.post(NEW, filled_in(page, **typed))
    assert response.status_code == 302, words_of(response)
    t = tournament_of((row := Tournament.objects.get()).id)
    times = [f"{timezone.localtime(each):%m-%d %H:%M}" for each in (t.plan.starts_at, *t.plan.round_times)]
    assert (t.plan.scheme.win, times) == (150, ["01-05 19:30", "01-05 20:15", "01-12 19:00"])
    assert str(row) == "Soirée du 5 janvier"

    url = reverse("desk-settings", args=[t.slug])
    page, shown = client.get(url), "20\xa0h\xa015\n12/01/2097 19\xa0h\xa000"
    assert shown in page.text
    answers = filled_in(page, round_times=shown)
    assert speak(client, "en").post(url, answers).status_code == 302
    assert tournament_of(t.id) == t


def test_a_time_is_read_whole_or_refused():
    assert WallTimesField().clean("19.30\n9H05") == [time(19, 30), time(9, 5)]
    for text in ("19", "25h", "19h3", "31/02/2027 19h", "2027-03-25", "7:30 pm"):
        with pytest.raises(ValidationError):
            WallTimesField().clean(text)


@pytest.mark.parametrize("language", ["en-gb", "fr"])
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Soirée du 25 janvier", "Soirée du 1er février"),
        ("Lundi 25 janvier 2027", "Lundi 1er février 2027"),
        ("Coupe 25/01/2027", "Coupe 01/02/2027"),
        ("Club night, 25 January", "Club night, 1 February"),
    ],
)
def test_a_date_in_a_name_moves_in_its_own_language(language, old, new):
    with translation.override(language):
        assert move_date(old, date(2027, 1, 25), date(2027, 2, 1)) == new


def test_a_consequence_shown_in_french_can_be_accepted_in_english(desk_of):
    desk = desk_of(4)
    start_next(desk.id)
    speak(desk.client, "fr")
    form = desk.form("take-back-round")
    asked = desk.attempt("take-back-round", **form)
    assert "sont annulés" in words_of(asked)
    speak(desk.client, "en")
    desk.do("take-back-round", **form, accept=re.search(r'name="accept" value="(\w+)"', asked.text)[1])
    assert not desk.t.rounds
