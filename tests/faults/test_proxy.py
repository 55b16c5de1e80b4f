"""A real Caddy, with docker/Caddyfile and TLS, in front of the web service of docker/compose.yaml. All on loopback."""

import os
import select
import shutil
import socket
import socketserver
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, suppress
from types import SimpleNamespace

import httpx
import pytest
from websockets.exceptions import InvalidStatus

from tests.support.background import wait_until
from tests.support.clients import choose_move
from tests.support.cluster import COMPOSE, Cluster, is_serving, run_python
from tests.support.postgresql import free_port
from tests.support.server import ROOT, run_piquet
from tests.support.sockets import open_socket

pytestmark = pytest.mark.skipif(
    sys.platform != "linux", reason="Only Linux has 127.0.0.2 without being asked."
)

PROXY_ADDRESS = "127.0.0.2"
#: The fault under test: a connection left idle for longer than uvicorn's default of 5 seconds.
IDLE_SECONDS = 6
#: The wire gives up a silent connection only well after either end would have.
LONGEST_SILENCE = 300
# Caddy asks no authority for a certificate for localhost. These keep it from touching anything else, too.
ON_LOOPBACK = """{
    admin off
    default_bind 127.0.0.1
    auto_https disable_redirects
    skip_install_trust
}
"""
NEW_TOKEN = """
import json
from accounts.models import User
from accounts.tokens.services import issue_token
print(json.dumps(issue_token(User.objects.create_user("ann", name="Ann"), "test")))
"""
NEW_GAME = """
import json
from accounts.models import User
from accounts.tokens.services import issue_token
from tests.support.games import new_game
users = [User.objects.create_user(name) for name in ("bill", "cara")]
print(json.dumps([new_game(*users, first_dealer=1), issue_token(users[0], "test")]))
"""


class Wire(socketserver.BaseRequestHandler):
    """The network between the two: it gives the proxy another address, and brings news of a closing late.

    So the moment in which the proxy may send on a connection that the site has closed lasts until it does.
    """

    def handle(self):
        proxy, address = self.request, ("127.0.0.1", self.server.web_port)
        with suppress(OSError), socket.create_connection(address, source_address=(PROXY_ADDRESS, 0)) as site:
            while sources := select.select([proxy, site], [], [], LONGEST_SILENCE)[0]:
                for source in sources:
                    if not (data := source.recv(65536)):
                        proxy.recv(65536)
                        return
                    (site if source is proxy else proxy).sendall(data)


@pytest.fixture(scope="module")
def proxied(tmp_path_factory):
    if not shutil.which("caddy"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("This drill needs Caddy.")
    home, domain = tmp_path_factory.mktemp("proxied"), f"localhost:{free_port()}"
    assert run_piquet(home, "prepare").returncode == 0
    cluster = Cluster(home, "")
    cluster.variables = {"PIQUET_URL": f"https://{domain}"}  # With no FORWARDED_ALLOW_IPS.
    with ExitStack() as stack:
        cluster.start("web")
        stack.callback(cluster.kill, "web")
        wire = stack.enter_context(socketserver.ThreadingTCPServer(("127.0.0.1", 0), Wire))
        wire.web_port, wire.daemon_threads = cluster.web_port, True
        threading.Thread(target=wire.serve_forever, daemon=True).start()
        stack.callback(wire.shutdown)

        shipped = (ROOT / "docker" / "Caddyfile").read_text()
        upstream = f"127.0.0.1:{wire.server_address[1]}"
        (home / "Caddyfile").write_text(ON_LOOPBACK + shipped.replace("web:8000", upstream))
        folders = dict.fromkeys(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(home))
        log = stack.enter_context((home / "caddy.log").open("w"))
        environment = folders | {"PATH": os.environ["PATH"], "PIQUET_DOMAIN": domain}
        caddy = stack.enter_context(subprocess.Popen(["caddy", "run"], cwd=home, env=environment, stderr=log))
        stack.callback(caddy.kill)

        headers = {"Authorization": f"Bearer {run_python(home, NEW_TOKEN)}"}
        client = httpx.Client(
            base_url=f"https://{domain}", headers=headers, verify=False, trust_env=False, timeout=60
        )
        stack.enter_context(client)
        wait_until(lambda: is_serving(cluster.url) and answers(client), 120)
        yield SimpleNamespace(client=client, cluster=cluster)


def answers(client):
    with suppress(httpx.TransportError):
        return client.get("/healthz?only=web").status_code == 200
    return False


def test_a_proxy_on_another_address_is_not_redirected_for_ever(proxied):
    assert proxied.client.get("/").status_code == 200
    assert f"a proxy at {PROXY_ADDRESS}" in proxied.cluster.log
    assert httpx.get(proxied.cluster.url, trust_env=False).status_code == 301


def test_the_site_never_closes_an_idle_connection_before_the_proxy(proxied):
    assert proxied.client.post("/api/v1/nothing/").status_code == 404
    time.sleep(IDLE_SECONDS)

    assert proxied.client.post("/api/v1/nothing/", json={}).status_code == 404
    assert int(COMPOSE["web"]["command"].split("--timeout-keep-alive")[1].split()[0]) > 120


def test_streams_and_chunked_bodies_pass_through(proxied):
    with proxied.client.stream("GET", "/live/?topic=tournaments") as stream:
        assert "data: changed" in stream.iter_lines()

    body = iter([b'{"terms": {"rule_set": ', b'"rubicon"}}'])
    made = proxied.client.post(
        "/api/v1/challenges/", content=body, headers={"Content-Type": "application/json"}
    )

    assert made.json()["terms"]["rule_set"] == "rubicon"


def test_a_move_goes_through_on_the_socket(proxied):
    game_id, token = run_python(proxied.cluster.home, NEW_GAME)
    site, tls = str(proxied.client.base_url).rstrip("/"), httpx.create_ssl_context(verify=False)

    with open_socket(site, game_id, token=token, origin=site, ssl=tls) as table:
        move = choose_move(table.until("view")["view"])
        assert table.ask(move)["ack"] == move["key"]
    with pytest.raises(InvalidStatus, match="403"):
        open_socket(site, game_id, token=token, origin="https://elsewhere.example", ssl=tls)
    assert game_id not in proxied.cluster.log
