import time

import httpx

from tests.faults.drill import OUTAGE, tournament_under_way
from tests.support.background import wait_until
from tests.support.cluster import is_serving, run_python


def drill(cluster):
    return tournament_under_way(cluster.url, cluster.home, **cluster.variables)


def test_one_web_process_is_killed_and_then_all_of_them(cluster):
    with drill(cluster):
        serving = [
            child for child in cluster.processes["web"].children() if "spawn_main" in str(child.cmdline())
        ]
        assert len(serving) == 2
        serving[0].kill()
        time.sleep(1)
        cluster.kill("web")
        time.sleep(OUTAGE)
        cluster.start("web")
        wait_until(lambda: is_serving(cluster.url), 120)


def test_the_worker_and_beat_are_killed(cluster):
    with drill(cluster):
        cluster.kill("worker")
        time.sleep(4)
        cluster.kill("beat")
        time.sleep(4)
        cluster.start("beat")
        cluster.start("worker")


def test_postgresql_crashes_and_restarts(cluster, postgresql):
    with drill(cluster):
        postgresql.crash()
        time.sleep(OUTAGE)
        postgresql.start()
        wait_until(lambda: is_serving(cluster.url), 120)


def test_redis_is_emptied_and_restarted(cluster):
    with drill(cluster):
        cluster.redis.flushall()
        time.sleep(1)
        cluster.kill("redis")
        time.sleep(8)
        cluster.start("redis")


def test_two_beats_run(cluster):
    second = cluster.start("beat", "second beat")
    with drill(cluster):
        assert second.poll() is None
    cluster.kill("second beat")


def test_tasks_are_delivered_twice(cluster):
    worker, repeated = cluster.processes["worker"], []
    with drill(cluster):
        # Hold the worker while round 1 ends, so that the messages which start round 2 are among those repeated.
        for _ in range(10):
            worker.suspend()
            time.sleep(1.2)
            if waiting := cluster.redis.lrange("celery", 0, -1):
                cluster.redis.lpush("celery", *waiting)
            repeated += waiting
            worker.resume()
            time.sleep(0.2)

    assert any(b"advance_tournament" in message for message in repeated)


def test_the_expert_waits_while_the_thinker_is_down_and_moves_once_it_is_back(cluster):
    cluster.kill("thinker")
    code = (
        "import json; from accounts.players.services import computer_players as players;"
        "from tests.support.games import new_game;"
        "print(json.dumps([new_game(*players(bot, 2)) for bot in ('expert', 'club')]))"
    )
    experts, others = run_python(cluster.home, code, **cluster.variables)

    def view(game_id):
        return httpx.get(f"{cluster.url}/api/v1/games/{game_id}/view/", trust_env=False, timeout=30).json()[
            "view"
        ]

    wait_until(lambda: view(others)["status"] == "closed")
    assert view(experts)["number"] == 1
    cluster.start("thinker")
    wait_until(lambda: view(experts)["number"] > 1, 120)
    run_python(
        cluster.home,
        f"from games.play.services import call_off; call_off('{experts}'); print(0)",
        **cluster.variables,
    )
