"""Use an installed wheel as a club would: python .ci/try_wheel.py WHEEL PIQUET_COMMAND."""

import json
import os
import re
import signal
import subprocess
import sys
import tempfile
import tomllib
import zipfile
from pathlib import Path

import httpx

ROOT = Path(__file__).resolve().parents[1]


def check_contents(wheel: str) -> None:
    """An ignore pattern can silently keep a template or a style sheet out of the wheel."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    packages = project["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    files = (path for name in packages for path in (ROOT / name).rglob("*") if path.is_file())
    wanted = {path.relative_to(ROOT).as_posix() for path in files if "__pycache__" not in path.parts}
    missing = wanted - set(zipfile.ZipFile(wheel).namelist())
    assert not missing, f"Not in the wheel: {sorted(missing)}"


def use(piquet: str, folder: str) -> None:
    # With no PATH, so that nothing can lean on gettext or any other program.
    where = {"cwd": folder, "env": os.environ | {"PIQUET_HOME": folder, "PATH": ""}, "text": True}
    simulate = [piquet, "simulate", "--players", "32", "--rounds", "5", "--json"]
    summary = json.loads(subprocess.check_output(simulate, timeout=600, **where))
    assert (len(summary["rounds"]), sum(row["points"] for row in summary["standings"])) == (5, 80)
    subprocess.run([piquet, "verify"], check=True, **where)
    subprocess.run([piquet, "rebuild", "--check"], check=True, **where)

    with subprocess.Popen([piquet, "serve", "--port", "0"], stdout=subprocess.PIPE, **where) as server:
        try:
            url = re.search(r"http://\S+", server.stdout.readline())[0]
            with httpx.Client(base_url=url, trust_env=False, timeout=60) as client:
                page = client.get(f"/tournaments/{summary['slug']}/").raise_for_status().text
                assert summary["standings"][0]["name"] in page
                for path in ["/", "/healthz", "/api/v1/schema/", *re.findall(r'"(/static/[^"]+)"', page)]:
                    client.get(path).raise_for_status()
                french = {"Accept-Language": "fr"}
                assert "Classement" in client.get(f"/tournaments/{summary['slug']}/", headers=french).text
                scripts = client.get("/games/catalogue.js?language=fr", headers=french).text
                assert json.dumps("À écarter\u00a0:") in scripts
        finally:
            server.send_signal(signal.SIGINT)
        assert server.wait(30) == 0


if __name__ == "__main__":
    check_contents(sys.argv[1])
    with tempfile.TemporaryDirectory() as scratch:
        use(sys.argv[2], scratch)
    print("The wheel works.")
