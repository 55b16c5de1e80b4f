import json

import httpx

from tests.faults.drill import let_outage_last, tournament_under_way
from tests.support.background import wait_until
from tests.support.cluster import Cluster, is_serving, run_python
from tests.support.postgresql import free_port
from tests.support.server import ROOT, Server, run_piquet

RATINGS = """
import json
from accounts.models import Rating
from accounts.ratings.services import update_ratings
update_ratings()
print(json.dumps(list(Rating.objects.order_by("player_id").values_list("player_id", "mean", "variance"))))
"""


def test_the_one_process_is_killed(tmp_path):
    port = free_port()
    servers = [Server(tmp_path, port=port)]
    try:
        with tournament_under_way(servers[0].url, tmp_path):
            servers[0].process.kill()
            let_outage_last()
            servers.append(Server(tmp_path, port=port))
    finally:
        servers[-1].stop()


def test_a_club_moves_from_its_laptop_to_postgresql(tmp_path, postgresql):
    laptop, server = tmp_path / "laptop", tmp_path / "server"
    laptop.mkdir()
    with Server(laptop) as running, tournament_under_way(running.url, laptop) as drill:
        assert run_piquet(laptop, "backup", tmp_path / "in-play.zip").returncode == 0
    assert run_piquet(laptop, "backup", tmp_path / "club.zip").returncode == 0
    moved = {"DATABASE_URL": postgresql.new_database("moved")}

    for arguments in (["in-play.zip"], ["club.zip", "--overwrite"]):
        run = run_piquet(server, "restore", tmp_path / arguments[0], *arguments[1:], **moved)
        assert run.returncode == 0, run.stderr
        assert run_piquet(server, "rebuild", "--check", **moved).returncode == 0

    def standings(home, **variables):
        return json.loads(run_piquet(home, "standings", drill.slug, "--json", **variables).stdout)[
            "standings"
        ]

    assert standings(server, **moved) == standings(laptop)
    ratings = run_python(server, RATINGS, **moved)
    assert (len(ratings), ratings) == (4, run_python(laptop, RATINGS))
    assert (server / "secret.key").read_text() == (laptop / "secret.key").read_text()
    with Server(server, **moved) as running:
        player, token = next(iter(drill.tokens.items()))
        me = httpx.get(
            f"{running.url}/api/v1/me/", headers={"Authorization": f"Bearer {token}"}, trust_env=False
        )
        assert me.json()["id"] == player


def test_nothing_is_restored_under_a_servers_web_process(tmp_path, postgresql):
    cluster = Cluster(tmp_path, postgresql.new_database("in_use"))
    restore = ["restore", ROOT / "tests" / "releases" / "1" / "club.zip", "--overwrite"]
    assert run_piquet(tmp_path, *restore, **cluster.variables).returncode == 0
    cluster.start("web")
    try:
        wait_until(lambda: is_serving(cluster.url), 120)
        refused = run_piquet(tmp_path, *restore, **cluster.variables)
    finally:
        cluster.kill("web")

    assert (refused.returncode, "The database is in use" in refused.stderr) == (1, True)
    assert run_piquet(tmp_path, *restore, **cluster.variables).returncode == 0
