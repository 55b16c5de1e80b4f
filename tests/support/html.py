"""Reading a page's links and forms as a browser would."""

import re
from html.parser import HTMLParser


class _Tags(HTMLParser):
    def __init__(self):
        super().__init__()
        self.found = []

    def handle_starttag(self, tag, attrs):
        self.found.append((tag, dict(attrs)))


def _parse(html):
    parser = _Tags()
    parser.feed(html)
    return parser.found


def read_tags(html, name):
    """The attributes of each such element."""
    return [attributes for tag, attributes in _parse(html) if tag == name]


def read_form(html, label):
    """Where the first button with this label sends its form, and the fields that it sends."""
    for form in re.findall(r"<form.*?</form>", html, re.DOTALL):
        if pressed := re.search(rf"<button[^>]*>{re.escape(label)}", form):
            (button,), (own,) = read_tags(pressed[0], "button"), read_tags(form, "form")
            fields = dict(_read_fields(form))
            if "name" in button:
                fields[button["name"]] = button.get("value", "")
            return button.get("formaction") or own.get("action"), fields
    raise AssertionError(f"The page has no button “{label}”.")


def _read_fields(form):
    select, is_first = None, False
    for tag, attributes in _parse(form):
        if tag == "select":
            select, is_first = attributes["name"], True
        elif tag == "option" and (is_first or "selected" in attributes):
            is_first = False
            yield select, attributes["value"]
        elif tag == "input" and "name" in attributes:
            if attributes.get("type") not in ("checkbox", "radio"):
                yield attributes["name"], attributes.get("value", "")
            elif "checked" in attributes:
                yield attributes["name"], attributes.get("value", "on")
