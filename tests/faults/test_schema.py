"""Schemathesis against the running site, as each role: no 5xx, and no answer off its schema."""

import json
import subprocess
import sys

import httpx
import pytest

from tests.support.cluster import run_python
from tests.support.server import Server, run_piquet

OPTIONS = """
--checks not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance
--phases fuzzing --max-examples 5 --seed 1 --no-shrink --generation-database none
--generation-with-security-parameters false --suppress-health-check all --request-timeout 60
"""

_SET_SCENE = """
import json
from accounts.tokens.services import issue_token
from tests.support.routes import all_routes
from tests.support.scene import set_scene

scene = set_scene()
tokens = {role: user and issue_token(user, "test") for role, user in scene.users.items()}
values = {route.pattern: scene.values_for(route) for route in all_routes() if route.pattern.startswith("/api/")}
print(json.dumps([tokens, values]))
"""


def point_at_the_scene(values):
    """Schemathesis's settings. Left to itself it would invent ids, and reach little but 404s.

    It would also find the key of its own token, and revoke it.
    """
    lines = []
    for pattern, parameters in values.items():
        named = {"id" if name == "pk" else name: value for name, value in parameters.items()}
        if named:
            pairs = ", ".join(f'"path.{name}" = {json.dumps(value)}' for name, value in named.items())
            lines += ["[[operations]]", f'include-path = "{pattern.replace("{pk}", "{id}")}"']
            lines += [f"parameters = {{ {pairs} }}"]
    return "\n".join(lines)


@pytest.mark.parametrize("role", ["visitor", "member", "player", "director", "organiser", "owner"])
def test_the_api_keeps_to_its_schema(role, tmp_path, postgresql):
    # PostgreSQL refuses more than SQLite does, such as a NUL in text or a number too large.
    database = {"DATABASE_URL": postgresql.new_database(role)}
    assert run_piquet(tmp_path, "prepare", **database).returncode == 0
    tokens, values = run_python(tmp_path, _SET_SCENE, **database)
    (tmp_path / "schemathesis.toml").write_text(point_at_the_scene(values))

    with Server(tmp_path, **database) as server:
        schema = httpx.get(f"{server.url}/api/v1/schema/", trust_env=False, timeout=120)
        (tmp_path / "schema.json").write_bytes(schema.content)
        options = ["--url", server.url, *OPTIONS.split()]
        options += ["--header", f"Authorization: Bearer {tokens[role]}"] if tokens[role] else []
        command = [sys.executable, "-m", "schemathesis.cli", "run", "schema.json", *options]
        run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=600, check=False)

    assert run.returncode == 0, run.stdout + run.stderr + server.output
    assert role == "visitor" or "401 Unauthorized" not in run.stdout, run.stdout
