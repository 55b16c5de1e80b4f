#!/usr/bin/env python3
"""Run a Piquet command from a checkout, first making the environment that it needs."""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = VENV / "piquet-installed"
# Each version of Python looks for its packages in a folder of its own.
PROBE = "import os, sys, sysconfig; os.stat(sysconfig.get_path('purelib')); print(sys.version_info[:2])"


def has_project() -> bool:
    """Whether somebody has installed Piquet into this interpreter. Our own .venv is judged by its stamp."""
    from importlib.metadata import distributions

    if Path(sys.prefix).resolve() == VENV.resolve():
        return is_current()
    return any(distributions(name="piquet"))


def venv_version() -> str:
    """The Python that .venv runs. Empty if that has been removed, or replaced by one that it was not made for."""
    try:
        run = subprocess.run([str(PYTHON), "-I", "-c", PROBE], capture_output=True, text=True, check=False)
    except OSError:
        return ""
    return run.stdout if run.returncode == 0 else ""


def fingerprint() -> str:
    pins = (ROOT / "constraints.txt").read_bytes() + (ROOT / "pyproject.toml").read_bytes()
    return hashlib.sha256(pins + os.fsencode(ROOT) + venv_version().encode()).hexdigest()


def is_current() -> bool:
    return STAMP.exists() and STAMP.read_text() == fingerprint()


def install() -> None:
    print("Installing what Piquet needs into .venv. This happens once.", file=sys.stderr)
    wanted = ["--quiet", "--constraint", "constraints.txt", "--editable", ".[test]"]
    # Without --clear, venv would keep its links to the old Python.
    steps = [] if venv_version() else [[sys.executable, "-m", "venv", "--clear", "--without-pip", ".venv"]]
    if uv := shutil.which("uv"):
        steps.append([uv, "pip", "install", "--compile-bytecode", "--python", str(PYTHON), *wanted])
    else:
        steps += [[str(PYTHON), "-m", "ensurepip"], [str(PYTHON), "-m", "pip", "install", *wanted]]
    for step in steps:
        # Standard output stays clean for commands that print JSON.
        if subprocess.run(step, cwd=ROOT, stdout=sys.stderr, check=False).returncode:
            sys.exit("Piquet could not be installed; the cause is above. Mend it and run this again.")
    STAMP.write_text(fingerprint())


def bring_up_to_date() -> None:
    """Of commands that start together, one installs and the rest wait. Windows has no such lock."""
    with Path(__file__).open("rb") as lock:
        if sys.platform != "win32":
            import fcntl

            with suppress(OSError):  # NFS locks only a file that is open for writing.
                fcntl.flock(lock, fcntl.LOCK_EX)
        if not is_current():
            install()


def run_in_venv() -> None:
    command = [str(PYTHON), str(ROOT / "manage.py"), *sys.argv[1:]]
    if os.name != "nt":
        os.execv(command[0], command)
    # Windows has no exec. Ctrl-C reaches the child too, so wait for it to stop.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.run(command, check=False).returncode)


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Piquet needs Python 3.11 or later.")
    if not has_project():
        bring_up_to_date()
        run_in_venv()

    from piquet_site import cli

    cli.main()


if __name__ == "__main__":
    main()
