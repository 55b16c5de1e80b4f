"""A game that release 1 left running plays on at today's table."""

import io

from django.core.management import call_command

from accounts.models import User
from tests.support import release_1
from tests.support.background import assert_log_is_sound
from tests.support.games import state_of
from tests.support.table import play_to_end


def test_a_restored_game_is_finished_on_two_phones(transactional_db, settings, tmp_path, request):
    settings.PIQUET_HOME = tmp_path
    call_command("restore", release_1.BACKUP, stdout=io.StringIO())
    visit = request.getfixturevalue("visit")  # Nothing is restored under a running server.
    game = state_of(release_1.GAMES["in the tricks"])

    users = [User.objects.get(player_id=player_id) for player_id in game.setup.players]
    play_to_end(*(visit(f"/games/{game.id}/", user, phone=True) for user in users))

    assert state_of(game.id).outcome.ending == "played"
    assert_log_is_sound()
