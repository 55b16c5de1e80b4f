import json
import threading

import httpx
import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.handlers import Message

from tests.faults.drill import let_outage_last, tournament_under_way
from tests.support.background import wait_until
from tests.support.cluster import COMPOSE, is_serving, run_python
from tests.support.postgresql import free_port
from tests.support.sockets import open_socket

FIRST_RELEASES_WORKER = (
    "celery --app piquet_site worker --pool threads --concurrency 8 --without-gossip --without-mingle"
)
#: Long enough for the workers' first attempts at reconnecting to fail.
BROKER_OUTAGE = 8


def is_queued(cluster, task):
    return any(task.encode() in message for message in cluster.redis.lrange("celery", 0, -1))


def drill(cluster):
    return tournament_under_way(cluster.url, cluster.home, second_url=cluster.second_url, **cluster.variables)


def assert_sweeps_and_workers_are_back(cluster):
    """The expert moves only if beat, the worker and the thinker are all connected."""
    code = (
        "from accounts.players.services import computer_players as players;"
        "from games.services.play import call_off; from tests.support.background import wait_until;"
        "from tests.support.games import new_game, state_of;"
        "key = new_game(*players('expert', 2)); wait_until(lambda: state_of(key).number > 1, 120);"
        "call_off(key); print(state_of(key).number)"
    )
    assert run_python(cluster.home, code, **cluster.variables) > 1


def test_one_web_process_is_killed_and_then_all_of_them(cluster):
    with drill(cluster) as play:
        serving = [
            child for child in cluster.processes["web"].children() if "spawn_main" in str(child.cmdline())
        ]
        assert len(serving) == 2
        serving[0].kill()
        play.wait_for_moves(10)
        cluster.kill("web")
        cluster.kill("second web")
        let_outage_last()
        cluster.start("web")
        cluster.start_second_web()
        wait_until(lambda: is_serving(cluster.url), 120)


def test_presence_and_signing_out_cross_between_processes(cluster):
    code = (
        "import json; from accounts.models import User; from accounts.tokens.services import issue_token;"
        "from tests.support.games import new_game; users = [User.objects.create_user(name) for name in 'ab'];"
        "print(json.dumps([new_game(*users), *(issue_token(user, 'test') for user in users)]))"
    )
    game_id, first, second = run_python(cluster.home, code, **cluster.variables)
    with open_socket(cluster.url, game_id, token=first) as here:
        assert here.until("present")["present"] == [True, False]
        with open_socket(cluster.second_url, game_id, token=second) as there:
            assert here.until("present")["present"] == [True, True]
            api = httpx.Client(
                base_url=f"{cluster.url}/api/v1/",
                headers={"Authorization": f"Bearer {second}"},
                trust_env=False,
            )
            with api:
                key = api.get("me/tokens/").json()["results"][0]["key"]
                assert api.delete(f"me/tokens/{key}/").status_code == 204
            assert there.until_closed()[0] == 4401
        assert here.until("present")["present"] == [True, False]


def test_the_worker_and_beat_are_killed(cluster):
    with drill(cluster) as play:
        cluster.kill("worker")
        wait_until(lambda: is_queued(cluster, "sweep_tournaments"))
        cluster.kill("beat")
        wait_until(play.is_round_played)
        cluster.start("beat")
        cluster.start("worker")


def test_postgresql_crashes_and_restarts(cluster, postgresql):
    with drill(cluster):
        postgresql.crash()
        let_outage_last()
        postgresql.start()
        wait_until(lambda: is_serving(cluster.url), 120)


def test_redis_is_emptied_and_restarted(cluster):
    with drill(cluster) as play:
        cluster.redis.flushall()
        play.wait_for_moves(10)
        cluster.kill("redis")
        let_outage_last(BROKER_OUTAGE)
        cluster.start("redis")
    assert_sweeps_and_workers_are_back(cluster)


def test_two_beats_run(cluster):
    second = cluster.start("beat", "second beat")
    with drill(cluster) as play:
        wait_until(second.net_connections)  # It has sent its first sweep.
        wait_until(play.is_round_played)
        assert second.poll() is None
    cluster.kill("second beat")


def test_tasks_are_delivered_twice(cluster):
    stop, repeated = threading.Event(), set()

    def relay():
        """Stand between the default queue and the worker, so that no message reaches it only once."""
        while not stop.is_set():
            if popped := cluster.redis.brpop("celery", timeout=1):
                cluster.redis.lpush("twice", popped[1], popped[1])
                repeated.add(json.loads(popped[1])["headers"]["task"])

    cluster.kill("worker")
    cluster.start("worker", options=["--queues", "twice"])
    relaying = threading.Thread(target=relay)
    relaying.start()
    try:
        with drill(cluster):
            wait_until(lambda: "accounts.ratings.tasks.sweep_ratings" in repeated)
    finally:
        stop.set()
        relaying.join()
        cluster.kill("worker")
        cluster.start("worker")

    assert "tournaments.tasks.advance_tournament" in repeated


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
        f"from games.services.play import call_off; call_off('{experts}'); print(0)",
        **cluster.variables,
    )


def test_redis_is_frozen_and_nothing_waits_for_it(cluster):
    code = (
        "from games.tasks import check_clock; from piquet_site.core.deadlines import soon;"
        "print(len([soon(check_clock, 'none') for _ in range(500)]))"
    )
    redis = cluster.processes["redis"]
    with drill(cluster) as play:
        redis.suspend()
        try:
            assert run_python(cluster.home, code, **cluster.variables) == 500
            let_outage_last()
            wait_until(play.is_round_played)
        finally:
            redis.resume()
    assert_sweeps_and_workers_are_back(cluster)


@pytest.mark.parametrize("queues", ["", " --queues celery"])
def test_a_server_with_no_worker_for_mail_sends_it(cluster, monkeypatch, queues):
    received, port = [], free_port()

    class Postbox(Message):
        def handle_message(self, message):
            received.append(message["To"])

    smtp = Controller(Postbox(), "127.0.0.1", port)
    smtp.start()
    cluster.kill("worker")
    try:
        with monkeypatch.context() as patch:
            patch.setitem(cluster.variables, "EMAIL_URL", f"smtp://127.0.0.1:{port}")
            patch.setitem(COMPOSE["worker"], "command", FIRST_RELEASES_WORKER + queues)
            cluster.start("worker")
        code = (
            "from accounts.mail.models import Mail;"
            "print(len(Mail.objects.bulk_create(Mail(to=f'{n}@example.org', subject='Hi') for n in range(40))))"
        )
        run_python(cluster.home, code, **cluster.variables)
        wait_until(lambda: len(received) >= 40)
    finally:
        cluster.kill("worker")
        cluster.start("worker")
        smtp.stop()

    assert sorted(received) == sorted(f"{n}@example.org" for n in range(40))
