"""An evening from before the club had this site, brought in from its secretary's spreadsheet."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.desk.imports.actions import ImportResults
from tournaments.desk.imports.uploads import Upload
from tournaments.files.imports import run_steps

from .cast import Cast


def populate(people: Cast) -> None:
    one, two, three, four = (player.name for player in people.members[:4])
    title = _("Founders' evening")
    grid = f"""{title}, {timezone.localdate() - timedelta(days=700)}
,{one},{two},{three},{four}
{one},X,104-61,101-88,72-109
{two},61-104,X,40-112,100-97
{three},88-101,112-40,X,131-55
{four},109-72,97-100,55-131,X
"""
    ImportResults(data={}, context={"upload": Upload(_("founders.csv"), grid)}).run("demo", people.organiser)
    run_steps()
