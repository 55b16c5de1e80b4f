"""Checking a report that anybody may have signed, in a process that can be ended.

A few events can ask for any amount of work, such as a crosstable of 10,000 players.
Run as a module, this file is that process.
"""

import os
import sys

import django
import msgspec
from django.utils import translation

from games.domain.signatures import ProofError
from games.services import verifying
from piquet_site.core.translatable import gettext_noop
from piquet_site.core.watched import run_watched

MAX_SECONDS = 30
MAX_MEMORY = 300 << 20


def check_apart(data: bytes) -> verifying.Verdict:
    command = [sys.executable, "-P", "-m", __name__, translation.get_language()]
    env = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    ended = run_watched(command, data, seconds=MAX_SECONDS, memory=MAX_MEMORY, env=env)
    if ended is None or ended[0]:
        raise ProofError(
            gettext_noop("This report is too much work to check here. Check it with “piquet verify”.")
        )
    answer: verifying.Verdict | str = msgspec.json.decode(ended[1], type=verifying.Verdict | str)
    if isinstance(answer, str):
        raise verifying.Unproven("unproven", answer)
    return answer


def _answer(data: bytes) -> verifying.Verdict | str:
    try:
        return verifying.check_report(data)
    except verifying.Unproven as unproven:
        return unproven.message


if __name__ == "__main__":
    django.setup()
    with translation.override(sys.argv[1]):
        sys.stdout.buffer.write(msgspec.json.encode(_answer(sys.stdin.buffer.read())))
