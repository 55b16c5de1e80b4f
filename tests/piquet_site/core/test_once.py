import pytest
from django.http import HttpResponse
from django.shortcuts import redirect

from piquet_site.core.errors import Refusal
from piquet_site.core.once import acts_once


@pytest.fixture
def send(rf, ann):
    made = []

    @acts_once
    def create(request):
        if request.POST["name"] == "refused":
            raise Refusal("no", "No.")
        made.append(request.POST["name"])
        return redirect(f"/{len(made)}/") if request.POST["name"] else HttpResponse("A name is needed.")

    def send(name, page="first", user=ann):
        request = rf.post("/new/", {"name": name, "csrfmiddlewaretoken": page})
        request.user = user
        return create(request).get("Location")

    send.made = made
    return send


def test_a_form_sent_twice_acts_once_and_leads_to_the_same_page(send):
    assert [send("Cup"), send("Cup")] == ["/1/", "/1/"]
    assert send.made == ["Cup"]


def test_other_answers_a_fresh_page_or_another_user_make_a_new_request(send, bill):
    sent = [send("Cup"), send("Plate"), send("Cup", page="second"), send("Cup", user=bill)]

    assert sent == ["/1/", "/2/", "/3/", "/4/"]


def test_a_form_that_did_not_work_is_looked_at_again(send):
    assert [send(""), send("")] == [None, None]
    assert send.made == ["", ""]
    for _ in range(2):
        with pytest.raises(Refusal):
            send("refused")
