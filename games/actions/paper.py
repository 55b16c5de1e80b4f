"""Actions at a paper table. Each is run with a game's id and a player's id."""

from typing import Any

from drf_spectacular.utils import extend_schema_serializer
from rest_framework import serializers as s

from games.domain.paper_sheet import MOST_POINTS
from games.services import paper
from piquet_site.core.actions import Action, seen_field


class PointsField(s.ListField):
    """A number for each seat."""

    def __init__(self, **options: Any) -> None:
        points = s.IntegerField(min_value=0, max_value=MOST_POINTS)
        super().__init__(child=points, min_length=2, max_length=2, **options)

    def to_internal_value(self, data: Any) -> Any:
        return tuple(super().to_internal_value(data))


@extend_schema_serializer(component_name="Report")
class ReportResult(Action):
    totals = PointsField(help_text="By seat.")
    insist = s.BooleanField(default=False, help_text="Send totals that were questioned all the same.")

    perform = staticmethod(paper.report_result)


@extend_schema_serializer(component_name="Confirm")
class ConfirmResult(Action):
    totals = PointsField(help_text="By seat.")

    perform = staticmethod(paper.confirm_result)


@extend_schema_serializer(component_name="Deal")
class NoteDeal(Action):
    # The pad sends every line from one page, so that page's token cannot tell them apart.
    key = None  # type: ignore[assignment]
    deal = s.IntegerField(min_value=1)
    points = PointsField(allow_null=True, help_text="By seat. Null strikes out the last deal.")
    seen = s.ListField(
        child=PointsField(),
        required=False,
        help_text="Your pad as you last saw it. If this deal's line has been written since, the request is "
        "refused as `changed`.",
    )

    perform = staticmethod(paper.note_deal)


@extend_schema_serializer(component_name="TypedRecord")
class AttachRecord(Action):
    record = s.CharField(max_length=paper.LONGEST_RECORD, trim_whitespace=False)
    seen = seen_field("the paper sheet")

    perform = staticmethod(paper.attach_record)
