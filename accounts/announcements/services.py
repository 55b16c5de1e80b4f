"""Announcing something on an audience's pages and to each of its players, and taking it down."""

from collections.abc import Collection, Iterable

from django.urls import reverse
from django.utils.translation import gettext as _

from accounts import registries
from accounts.club.models import CLUB_TOPIC, current_club
from accounts.notices.messages import Message, Names, message
from accounts.notices.models import Notice
from accounts.notices.services import notify
from accounts.players.models import Player
from accounts.registries import Audience
from accounts.signin.models import User
from piquet_site.core import live
from piquet_site.core.errors import Forbidden, NotFound
from piquet_site.core.markdown import plain_text
from piquet_site.core.transactions import writing

from .models import Announcement


@message("announcement.made", kind="news")
class Announced(Message, frozen=True):
    announcement: str
    #: The typed text that names the event or league. The club has none.
    title: str = ""

    def word(self, names: Names) -> str:
        text = plain_text(names[self.announcement])
        if self.title:
            return _("%(event)s: %(text)s") % {"event": names[self.title], "text": text}
        return text


def find_audience(key: str) -> Audience:
    if key == CLUB_TOPIC:
        members = Player.objects.members().active().values_list("id", flat=True)
        return Audience(current_club().name, reverse("home"), members)
    kind, _colon, its_id = key.partition(":")
    if kind in registries.audiences and (audience := registries.audiences[kind](its_id)):
        return audience
    raise NotFound("no-such-audience", _("There is no such event or league."))


def may_announce(user: User | None, audience: Audience) -> bool:
    return user is not None and (user.is_organiser or user.player_id in audience.directors)


def announce(by: User, to: str, text: str) -> Announcement:
    audience = _require_may_announce(by, to)
    with writing():
        made = Announcement.objects.create(audience=to, text=text, author=by.player)
        readers = dict.fromkeys(set(audience.players) - {by.player_id}, Announced(made.id, audience.title))
        notify(readers, key=_notice_key(made), url=audience.url)
        live.announce(to)
    return made


def take_down(by: User, announcement_id: str) -> None:
    """Remove an announcement with its notices and any unsent mail. One that has gone already is no error."""
    with writing():
        if found := Announcement.objects.filter(id=announcement_id).first():
            if not by.is_organiser:
                _require_may_announce(by, found.audience)
            remove_announcements([found])


def remove_announcements(announcements: Iterable[Announcement]) -> None:
    for each in announcements:
        Notice.objects.filter(key=_notice_key(each)).delete()
        live.announce(each.audience)
        each.delete()


def read_announcements(ids: Collection[str]) -> dict[str, str]:
    return dict(Announcement.objects.filter(id__in=ids).values_list("id", "text"))


def _require_may_announce(user: User, key: str) -> Audience:
    audience = find_audience(key)
    if not may_announce(user, audience):
        raise Forbidden("directors-only", _("Only an organiser or this event's director may do this."))
    return audience


def _notice_key(announcement: Announcement) -> str:
    return f"announcement:{announcement.id}"
