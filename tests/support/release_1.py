"""A club with six games running. Release 1's own `backup` wrote it while serving them; never make it again."""

import json

from .server import ROOT

_FOLDER = ROOT / "tests" / "releases" / "1-in-play"
_SEATS = json.loads((_FOLDER / "seats.json").read_text())

BACKUP = _FOLDER / "backup.zip"
#: The games' ids by their stage, and each player's token by id.
GAMES, TOKENS = _SEATS["games"], _SEATS["tokens"]
