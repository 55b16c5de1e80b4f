"""The sentences for the events of sections and prizes."""

from django.utils.translation import gettext as _

from tournaments.domain.prizes import PrizesSet, TagNoted
from tournaments.domain.sections import SectionSet
from tournaments.domain.state import TournamentState
from tournaments.presenters.prizes import as_typed, describe_terms

from .scene import Description, Scene, describe_event


@describe_event.register
def _section_set(event: SectionSet, scene: Scene) -> Description:
    if event.section is None:
        return Description(_("It stopped being a section, and stands alone."))
    if scene.before.section is None:
        return Description(_("It became a section: %s.") % _describe_section(scene.after, scene))
    change = _describe_section(scene.before, scene), _describe_section(scene.after, scene)
    return Description(_("The sections were changed."), change=change if change[0] != change[1] else None)


def _describe_section(t: TournamentState, scene: Scene) -> str:
    assert t.section
    words = {
        "name": scene.texts[t.section.festival.title.id],
        "sitting": t.section.sitting,
        "last": t.section.last_table,
    }
    if t.section.last_table:
        return _("%(name)s, sitting %(sitting)s, up to table %(last)s") % words
    return _("%(name)s, sitting %(sitting)s") % words


@describe_event.register
def _prizes_set(event: PrizesSet, scene: Scene) -> Description:
    old, new = (_list_prizes(t, scene) for t in (scene.before, scene.after))
    if not scene.before.prizes:
        return Description(_("The prizes were listed: %s.") % new)
    return Description(_("The prizes were changed."), change=(old, new))


def _list_prizes(t: TournamentState, scene: Scene) -> str:
    typed = (as_typed(prize, scene.texts) for prize in t.prizes)
    return "; ".join(f"{each.name} ({describe_terms(each)})" for each in typed) or _("No prizes")


@describe_event.register
def _tag_noted(event: TagNoted, scene: Scene) -> Description:
    old, new = (
        [entrant for entrant in t.entries if t.noted_tags.get(event.tag, {}).get(entrant)]
        for t in (scene.before, scene.after)
    )
    words = {"tag": scene.texts[event.tag.id], "names": scene.name_all(new)}
    if event.held.keys() & scene.before.noted_tags.get(event.tag, {}).keys():
        text = _("The tag “%(tag)s” was read again for the prizes.") % words
        return Description(text, event.held, change=(scene.name_all(old), scene.name_all(new)))
    return Description(_("The tag “%(tag)s” was noted for the prizes: %(names)s.") % words, new)
