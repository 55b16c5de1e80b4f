"""manage.py looks after its .venv. Here it is copied into a project with no dependencies, so nothing is fetched."""

import os
import shutil
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.server import ROOT

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="A venv has no links on Windows.")

PROJECT = {
    "constraints.txt": "",
    "pyproject.toml": '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n',
    "backend.py": (
        "import shutil\n"
        "def build_editable(folder, *args, **options):\n"
        "    return shutil.copy('piquet-1-py3-none-any.whl', folder).rsplit('/', 1)[1]\n"
    ),
    "piquet_site/__init__.py": "",
    "piquet_site/cli.py": "import dependency\ndef main():\n    print('ran')\n",
}
WHEEL = {
    "dependency.py": "",
    "piquet-1.dist-info/METADATA": "Metadata-Version: 2.1\nName: piquet\nVersion: 1\nProvides-Extra: test\n",
    "piquet-1.dist-info/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    "piquet-1.dist-info/RECORD": "",
}


@pytest.fixture
def checkout(tmp_path):
    (tmp_path / "piquet_site").mkdir()
    shutil.copy(ROOT / "manage.py", tmp_path)
    for name, text in PROJECT.items():
        (tmp_path / name).write_text(text)
    with zipfile.ZipFile(tmp_path / "piquet-1-py3-none-any.whl", "w") as wheel:
        for name, text in WHEEL.items():
            wheel.writestr(name, text)
    return tmp_path


def installs(checkout):
    """Run a command with a Python that lacks Piquet, and say whether it had to install first."""
    environment = os.environ | {"PYTHONPATH": "", "PIP_NO_INDEX": "1", "UV_OFFLINE": "1"}
    command = [sys._base_executable, "-S", "manage.py"]
    run = subprocess.run(command, cwd=checkout, env=environment, capture_output=True, text=True, timeout=300)
    assert (run.returncode, run.stdout) == (0, "ran\n"), run.stderr
    return "Installing what Piquet needs" in run.stderr


def test_two_first_commands_install_once(checkout):
    with ThreadPoolExecutor() as pool:
        assert sorted(pool.map(installs, [checkout] * 2)) == [False, True]


def test_it_recovers_when_python_is_removed(checkout):
    installs(checkout)
    for link in (checkout / ".venv/bin").glob("python*"):
        link.unlink()
        link.symlink_to(checkout / "removed")

    assert [installs(checkout), installs(checkout)] == [True, False]


def test_it_recovers_when_python_is_upgraded(checkout):
    installs(checkout)
    # As after an upgrade, the links work but the packages are in an older version's folder.
    (packages,) = (checkout / ".venv/lib").iterdir()
    packages.rename(packages.with_name("python3.10"))

    assert [installs(checkout), installs(checkout)] == [True, False]
