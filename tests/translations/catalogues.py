"""Find the marked strings, and read and write the catalogues. Babel does the work, so gettext need not be installed."""

import io
from pathlib import Path

from babel.messages import Catalog, mofile, pofile
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from django.utils.translation.template import templatize

ROOT = Path(__file__).resolve().parents[2]
LOCALE = ROOT / "piquet_site" / "locale"
PACKAGES = ("accounts", "games", "piquet_site", "tournaments")
SUFFIXES = {"django": (".py", ".html", ".txt"), "djangojs": (".js",)}

_KEYWORDS = DEFAULT_KEYWORDS | {
    "gettext_noop": None,
    "gettext_lazy": None,
    **{f"{name}_lazy": DEFAULT_KEYWORDS[name] for name in ("ngettext", "pgettext", "npgettext")},
}


def list_languages():
    return sorted(path.parent.name for path in LOCALE.glob("*/LC_MESSAGES"))


def list_sources(domain):
    paths = (path for package in PACKAGES for path in sorted((ROOT / package).rglob("*")))
    return [path for path in paths if path.suffix in SUFFIXES[domain] and "migrations" not in path.parts]


def read_marked(path):
    """Each marked string of a file, as (line, string or both forms, translators' comments, context)."""
    source = path.read_text(encoding="utf-8")
    if path.suffix in (".html", ".txt"):
        source = "\n".join(line.lstrip() for line in templatize(source, origin=str(path)).split("\n"))
    if "gettext" not in source and "_(" not in source:
        return []
    method = "javascript" if path.suffix == ".js" else "python"
    options = {"jsx": False, "parse_template_string": True}
    return list(extract(method, io.BytesIO(source.encode()), _KEYWORDS, ["Translators:"], options))


def find_strings(domain):
    found = Catalog()
    for path in list_sources(domain):
        place = [(path.relative_to(ROOT).as_posix(), None)]
        for _line, string, comments, context in read_marked(path):
            # A catalogue keeps one entry for both, and the other use would stay in English.
            if (known := found.get(string, context)) and known.id != string:
                raise ValueError(f"{path}: {string!r} clashes with {known.id!r}. Give one of them a context.")
            found.add(string, locations=place, auto_comments=comments, context=context)
    return found


def locate(language, domain):
    return LOCALE / language / "LC_MESSAGES" / f"{domain}.po"


def read_catalogue(language, domain):
    if not (path := locate(language, domain)).exists():
        return Catalog(language, project="Piquet", version="", header_comment="", fuzzy=False)
    with path.open("rb") as file:
        return pofile.read_po(file, language, abort_invalid=True)


def compile_catalogue(catalogue):
    compiled = io.BytesIO()
    mofile.write_mo(compiled, catalogue)
    return compiled.getvalue()


def write_catalogue(catalogue, language, domain):
    path = locate(language, domain)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        pofile.write_po(file, catalogue, width=0, ignore_obsolete=True, include_lineno=False)
    path.with_suffix(".mo").write_bytes(compile_catalogue(read_catalogue(language, domain)))
