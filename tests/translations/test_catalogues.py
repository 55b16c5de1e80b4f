"""Every marked string is translated. `python -m tests.translations` updates and compiles the catalogues."""

import re

import pytest
from babel.messages import Message
from django.conf import settings
from django.utils.formats import get_format
from django.utils.translation import to_locale

from . import catalogues
from .checks import find_faults

LANGUAGES = catalogues.list_languages()


def test_every_language_on_offer_has_a_catalogue():
    offered = {to_locale(code) for code, _name in settings.LANGUAGES if code != settings.LANGUAGE_CODE}

    assert offered == set(LANGUAGES) >= {"fr"}


def test_every_language_has_each_format_that_the_source_names():
    """Django would take an unknown name for a pattern, and print nonsense."""
    source = "".join(path.read_text(encoding="utf-8") for path in catalogues.list_sources("django"))
    names = set(re.findall(r"""["']([A-Z_]+_FORMAT)["']""", source)) - {"TEST_REQUEST_DEFAULT_FORMAT"}
    lacking = [
        (code, name) for code in dict(settings.LANGUAGES) for name in names if get_format(name, code) == name
    ]

    assert "DAY_FORMAT" in names
    assert lacking == []


@pytest.mark.parametrize("domain", catalogues.SUFFIXES)
def test_catalogues_are_whole_and_compiled(domain):
    marked = {(message.context, message.id) for message in catalogues.find_strings(domain) if message.id}
    for language in LANGUAGES:
        catalogue = catalogues.read_catalogue(language, domain)
        messages = [message for message in catalogue if message.id]
        compiled = catalogues.locate(language, domain).with_suffix(".mo").read_bytes()

        assert {(message.context, message.id) for message in messages} == marked
        assert {each.id: faults for each in messages if (faults := find_faults(each, language))} == {}
        assert compiled == catalogues.compile_catalogue(catalogue)


@pytest.mark.parametrize(
    ("english", "french", "fault"),
    [
        ("Save", "", "not translated"),
        (("%(n)s game", "%(n)s games"), ("%(n)s partie", ""), "not translated"),
        ("%(name)s wins.", "%(nom)s gagne.", "placeholders differ"),
        ("%(name)s wins.", "Victoire.", "placeholders differ"),
        ("%(share)s%% won", "%(share)s\u00a0% de victoires", "placeholders differ"),
        (("One game", "%(n)s games"), ("Une partie", "%(n)s parties"), "placeholders differ"),
        ('<a href="%(url)s">Sign in</a>', '<a href="%(url)s">Se connecter', "markup differs"),
        ("Sure?", "Vraiment ?", "no unbreakable space before : ; ? ! or »"),
        ("The discard", "L'écart", "English quotation marks"),
    ],
)
def test_a_bad_translation_is_found(english, french, fault):
    assert find_faults(Message(english, french), "fr") == [fault]


@pytest.mark.parametrize(("language", "faults"), [("de", []), ("ru", ["placeholders differ"])])
def test_a_singular_may_leave_out_the_number_only_where_it_always_means_one(language, faults):
    assert find_faults(Message(("One game", "%(n)s games"), ("A", "%(n)s B")), language) == faults


def test_a_string_with_two_plurals_is_refused(tmp_path, monkeypatch):
    (tmp_path / "games").mkdir()
    (tmp_path / "games" / "a.py").write_text('_("Your match")\nngettext("Your match", "Your matches", n)')
    monkeypatch.setattr(catalogues, "ROOT", tmp_path)

    with pytest.raises(ValueError, match="Your match"):
        catalogues.find_strings("django")
