import pytest
from django.urls import reverse

from accounts.models import Player, User
from accounts.players.renaming import rename_player
from piquet_site.core.errors import Conflict, Forbidden, Refusal
from piquet_site.core.names import clean_name, name_key
from tests.support.notices import told

IN_ORDER = [
    "Anna",
    "Anna Lee",
    "Annabel",
    "de Vries",
    "Émile",
    "Emily",
    "Łukasz",
    "O'Brien",
    "Øyvind",
    "Zoe",
    "Юрий",
]
DIRTY = "Una\r\n\x1b Ba\uffffrr\u202e"


def test_queries_python_pages_and_the_api_order_names_alike(olga, browser_of):
    Player.objects.bulk_create(Player(name=name) for name in sorted(IN_ORDER, reverse=True))
    assert sorted(set(IN_ORDER), key=name_key) == IN_ORDER
    assert [each.name for each in Player.objects.filter(user=None)] == IN_ORDER
    client, four = browser_of(olga), ["Anna", "de Vries", "Émile", "Zoe"]
    admin = reverse("admin:accounts_player_changelist")
    for url in (reverse("players"), "/api/v1/players/", admin):
        assert sorted(four, key=client.get(url).text.index) == four, url
    assert "Émile" in client.get(reverse("players"), {"q": "emile"}).text


def test_a_renamed_player_takes_the_new_place(ann, bill, browser_of):
    browser_of(ann).post(reverse("settings"), {"name": "zara"})
    assert [each.name for each in Player.objects.all()] == ["Bill", "zara"]


def test_cleaning_keeps_what_a_name_can_need():
    for name in ("Zoë O’Neil-Smith", "می\u200cخواهم", "李 小龙", "Ann 👩\u200d🚀"):
        assert clean_name(name) == name
    assert clean_name("Zoe\u0308\ud800\tB\U0001fffe") == "Zoë B"


def test_a_name_is_cleaned_on_every_way_in(client, olga, ann, bill, browser_of):
    client.post(reverse("account_signup"), {"name": DIRTY, "username": "una", "password1": "a test password"})
    browser_of(ann).post(reverse("settings"), {"name": DIRTY})
    browser_of(olga).post(reverse("admin:accounts_player_add"), {"name": DIRTY})
    browser_of(olga).post(reverse("admin:accounts_player_change", args=[bill.player_id]), {"name": DIRTY})
    Player.objects.bulk_create([Player(name=DIRTY)])
    User.objects.create_user("una2", name=DIRTY)
    assert [each.name for each in Player.objects.exclude(user=olga)] == ["Una Barr"] * 6
    assert (
        "required"
        in browser_of(ann).post(reverse("settings"), {"name": "\x1b"}).context["form"].errors["name"][0]
    )


def test_renaming_tells_the_member_once_and_refuses_a_stale_form(olga, ann):
    for _ in range(2):
        rename_player(olga, ann.player, "Ann\nLee", was="Ann")
    assert told(ann) == ["Olga changed your name. You can change it again in Settings."]
    with pytest.raises(Conflict, match="Ann Lee"):
        rename_player(olga, ann.player, "Anne", was="Ann")
    with pytest.raises(Refusal, match="characters"):
        rename_player(olga, ann.player, "\x1b", was="Ann Lee")


def test_a_director_renames_only_a_record_without_a_login(ann, bill):
    guest = Player.objects.create(name="Gsu")
    for player, as_director in ((guest, False), (bill.player, True)):
        with pytest.raises(Forbidden):
            rename_player(ann, player, "Gus", was=player.name, as_director=as_director)
    rename_player(ann, guest, "Gus", was="Gsu", as_director=True)
    assert Player.objects.get(id=guest.id).name == "Gus"


def test_an_organisers_form_left_open_does_not_bring_back_an_old_name(olga, ann, browser_of):
    desk, url = browser_of(olga), reverse("admin:accounts_player_change", args=[ann.player_id])
    seen = desk.get(url).context["form"]["seen"].value()
    rename_player(ann, ann.player, "Anne", was="Ann")
    desk.post(url, {"name": "Ann", "seen": seen, "starting_rating": 1600})
    assert Player.objects.values_list("name", "starting_rating").get(user=ann) == ("Anne", 1600)
