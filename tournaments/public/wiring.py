from accounts import registries

from . import personal


def connect() -> None:
    registries.page_sections["honours"] = registries.Section("tournaments/honours.html", personal.honours, 30)
    registries.calendars["rounds"] = personal.calendar_entries
