"""Adding the toy formats as a developer would: by putting their files in the package."""

from contextlib import contextmanager
from pathlib import Path
from unittest import mock

from tournaments import formats


@contextmanager
def toy_formats():
    with mock.patch.object(
        formats, "__path__", [*formats.__path__, str(Path(__file__).with_name("toy_formats"))]
    ):
        found = formats.find_formats()
    with mock.patch.dict(formats.FORMATS, found):
        yield
