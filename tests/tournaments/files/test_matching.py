import pytest
from django.core.management import CommandError

from accounts import registries
from accounts.models import Player
from games.models import Game
from tournaments.files.sheets.likeness import NameIndex

MEMBERS = ["Luc Roux", "Paul Leroy", "Zoë Müller", "Player 12"]


@pytest.fixture
def members(db):
    return Player.objects.bulk_create(Player(name=name) for name in MEMBERS)


def game(winner, loser, day=10):
    return f'date,winner,loser\n2025-01-{day},"{winner}","{loser}"\n'


def winners():
    return [each.winner.name for each in Game.objects.order_by("played_at")]


@pytest.mark.parametrize(
    ("name", "likely", "possible"),
    [
        ("ROUX Luc", ["Luc Roux"], ["Luc Roux"]),
        ("Leroy, P.", ["Paul Leroy"], []),
        ("P.Leroy", ["Paul Leroy"], []),
        ("Zoe Muller", ["Zoë Müller"], ["Zoë Müller"]),
        ("Luc Roux (invité)", ["Luc Roux"], ["Luc Roux"]),
        ("Luc Roux (fils)", [], ["Luc Roux"]),
        ("Luc Roux (2)", [], []),
        ("Zoe Mueller", [], ["Zoë Müller"]),
        ("Leroy", [], ["Paul Leroy"]),
        ("Anne Leroy", [], []),
        ("Player 1", [], []),
    ],
)
def test_likeness(name, likely, possible):
    index = NameIndex(MEMBERS)
    assert index.find_likely(name) == likely
    assert set(index.find_possible(name)) | set(likely) == {*possible, *likely}


def test_a_likely_match_is_asked_once_and_remembered_until_erasure(load, command, members):
    with pytest.raises(
        CommandError, match=r"“P. Leroy” is taken for Paul Leroy. “ROUX Luc” is taken for Luc Roux"
    ):
        load(game("ROUX Luc", "P. Leroy"))
    load(game("ROUX Luc", "P. Leroy"), "--accept")
    load(game("P. Leroy", "roux luc", 11))
    assert (winners(), Player.objects.count()) == (["Luc Roux", "Paul Leroy"], 4)
    assert "“P. Leroy” is taken for Paul Leroy" in command.said

    assert registries.downloads["other spellings"]([members[1].id]) == ["P. Leroy"]
    registries.erasers["other spellings"]([members[1].id])
    with pytest.raises(CommandError, match="in doubt"):
        load(game("P. Leroy", "Luc Roux", 12))


def test_a_name_with_a_remark_is_the_player_of_that_name(load, command, members, tmp_path):
    (file := tmp_path / "list.csv").write_text("name,rating\nLuc Roux (invité),1500", "utf-8")
    assert command("import_players", file, "--json", "--accept")["new"] == 0

    load(game("Ada Oak (guest)", "Luc Roux") + "2025-01-11,Ada Oak,Paul Leroy\n", "--accept")
    assert winners() == ["Ada Oak", "Ada Oak"]


def test_any_answer_can_be_given(load, members):
    load(game("Lucky", "P. Leroy"), "--same", "Lucky=Luc Roux", "--new", "P. Leroy")
    assert (winners(), Player.objects.filter(name="P. Leroy").count()) == (["Luc Roux"], 1)
    with pytest.raises(CommandError, match="“Zed”"):
        load(game("Zed", "Luc Roux", 11), "--same", "Zed=Nobody", "--accept")
    with pytest.raises(CommandError, match="on both sides"):
        load(game("Zed", "Luc Roux", 11), "--same", "Zed=Luc Roux")


def test_two_spellings_in_one_file_become_one_player_unless_they_met(load, db):
    load(game("A. Oak", "Bo Elm") + "2025-01-11,Ada Oak,Bo Elm\n2025-01-12,B. Elm,Bo Elm\n", "--accept")
    assert winners() == ["Ada Oak", "Ada Oak", "B. Elm"]


def test_two_members_of_one_name_are_never_guessed_between(load, db):
    first, _second = Player.objects.bulk_create([Player(name="Ann"), Player(name="Ann")])
    with pytest.raises(CommandError, match=f"“Ann” could be any of: .*{first.id}"):
        load(game("Ann", "Bill"), "--accept")
    load(game("Ann", "Bill"), "--same", f"Ann={first.id}")
    assert Game.objects.get().winner == first


@pytest.mark.parametrize("written", ["**Luc Roux**", "<b>Luc&nbsp;Roux</b>", "[Luc Roux](/luc)", "Luc Roux*"])
def test_stray_markup_is_not_part_of_a_name(load, members, written):
    load(game(written, "snake_case_"))
    assert (winners(), Game.objects.get().second.name) == (["Luc Roux"], "snake_case_")


def test_a_list_of_players_is_matched_in_the_same_way(command, members, tmp_path):
    (tmp_path / "list.csv").write_text("Nom;Elo\nROUX Luc;1700\n")
    with pytest.raises(CommandError, match="is taken for Luc Roux"):
        command("import_players", tmp_path / "list.csv")
    assert command("import_players", tmp_path / "list.csv", "--accept") == "0 new, 1 updated, 0 unchanged.\n"
    assert command("import_players", tmp_path / "list.csv") == "0 new, 1 unchanged.\n"
