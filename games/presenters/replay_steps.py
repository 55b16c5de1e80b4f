"""A replay's steps as its page draws them: each frame, with the words that go beside it."""

from typing import Any

import msgspec
from django.utils import formats, timezone

from games.domain.decisions import TakeBack
from games.domain.replay import Angle
from games.domain.rulings import allows

from .replay import Viewer
from .replay_sentences import describe_choices


def describe_frame(viewer: Viewer, sequence: int, angle: Angle, *, is_director: bool) -> dict[str, Any]:
    frame = viewer.frame(sequence, angle)
    step: dict[str, Any] = msgspec.to_builtins(frame)
    return step | {
        "ahead": viewer.entry(viewer.steps[sequence - 1], angle, ahead=True).text,
        "time": formats.date_format(timezone.localtime(frame.event.at), "EXACT_MOMENT_FORMAT"),
        "choices": describe_choices(frame.legal, frame.play.rules) if frame.legal else [],
        "is_hidden": sequence > viewer.last_shown,
        "may_take_back": is_director and allows(viewer.game, TakeBack(sequence)),
    }


def describe_deal(viewer: Viewer, start: int, angle: Angle, *, is_director: bool) -> list[dict[str, Any]]:
    """Describe the steps from `start` up to the next deal. `play.earlier` is left out while it is unchanged."""
    end = next((step.sequence for step in viewer.deals if step.sequence > start), len(viewer.steps) + 1)
    steps, earlier = [], None
    for sequence in range(start, max(end, start + 1)):  # A start past the end is refused by its frame.
        step = describe_frame(viewer, sequence, angle, is_director=is_director)
        if step["play"]["earlier"] == earlier:
            del step["play"]["earlier"]
        else:
            earlier = step["play"]["earlier"]
        steps.append(step)
    return steps
