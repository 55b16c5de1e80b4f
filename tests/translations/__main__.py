"""Bring every catalogue up to date with the source, compile it, and list what it lacks. Name a language to add it."""

import sys

from django.conf import settings
from django.utils.translation import to_locale

from .catalogues import SUFFIXES, find_strings, list_languages, read_catalogue, write_catalogue
from .checks import find_faults

settings.configure()
failed = False
for domain in SUFFIXES:
    strings = find_strings(domain)
    for language in sorted({*list_languages(), *map(to_locale, sys.argv[1:])}):
        catalogue = read_catalogue(language, domain)
        catalogue.update(strings, no_fuzzy_matching=True, update_creation_date=False)
        write_catalogue(catalogue, language, domain)
        for message in catalogue:
            if message.id and (faults := find_faults(message, language)):
                print(f"{language}/{domain}.po: {message.id!r}: {', '.join(faults)}")
                failed = True
sys.exit(failed)
