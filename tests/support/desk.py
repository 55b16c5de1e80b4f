"""Working a tournament's desk as its page does."""

import json
import re
from html import unescape

from django.urls import reverse
from django.utils.html import strip_tags

from tournaments.desk import dialogs, urls

from .tournaments import tournament_of

DIALOGS = {each.name for each in urls.desk if each.callback.__module__ == dialogs.__name__}


def words_of(response):
    return " ".join(unescape(strip_tags(response.text.replace("><", "> <"))).split())


def filled_in(response, **changes):
    """What a browser would post from the set-up page, with these answers changed."""
    setup = response.context["setup"]
    fields = [field for form in (setup.event, setup.schedule, setup.terms) for field in form]
    answers = {field.name: field.value() for field in fields if not field.field.disabled} | changes
    return {name: value for name, value in answers.items() if value is not None and value is not False}


class DeskClient:
    def __init__(self, client, tournament_id):
        self.client, self.id, self.slug = client, tournament_id, tournament_of(tournament_id).slug

    @property
    def t(self):
        return tournament_of(self.id)

    def url(self, name="desk", *args):
        return reverse(name, args=[self.slug, *args])

    def get(self, name="desk", *args, **query):
        return self.client.get(
            self.url(name, *args), query, headers={"HX-Request": "true"} if name in DIALOGS else {}
        )

    def read(self, name="desk", *args, **query):
        response = self.get(name, *args, **query)
        assert response.status_code == 200
        return words_of(response)

    def attempt(self, action, **values):
        return self.client.post(self.url("desk-action", action), values, headers={"HX-Request": "true"})

    def do(self, action, **values):
        response = self.attempt(action, **values)
        assert response.status_code == 200, words_of(response)
        return words_of(response)

    def refused(self, action, **values):
        before = self.t
        response = self.attempt(action, **values)
        assert 400 <= response.status_code < 500
        assert self.t == before
        return words_of(response)

    def form(self, action, dialog="desk", *args, **wanted):
        """What the page's form or button for an action would post, to be sent now or later."""
        page = self.get(dialog, *args).text
        found = [
            json.loads(unescape(button))
            if button
            else dict(re.findall(r'name="(\w+)" value="([^"]*)"', form))
            for button, form in re.findall(
                rf'hx-post="[^"]*/do/{action}/" (?:hx-vals="([^"]*)"|hx-target[^>]*>((?:<input[^>]*>)*))',
                page,
            )
        ]
        return next(
            each for each in found if all(str(each.get(name)) == str(wanted[name]) for name in wanted)
        )

    def go_ahead(self, action, **values):
        """Be asked, say yes, and give the question."""
        before, asked = self.t, self.attempt(action, **values)
        assert (asked.status_code, self.t) == (409, before)
        self.do(action, **values, accept=re.search(r'name="accept" value="(\w+)"', asked.text)[1])
        return words_of(asked)
