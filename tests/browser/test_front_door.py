import io

from PIL import Image
from playwright.sync_api import expect

from accounts.players.editing import add_player
from piquet_site.core import network
from tests.support.pages import check_page


def check_both_widths(page, name):
    for width in (360, 1280):
        page.set_viewport_size({"width": width, "height": 800})
        check_page(page, name)


def test_an_owner_describes_the_club_announces_and_invites_everybody(visit, olga, monkeypatch):
    monkeypatch.setattr(network, "local_addresses", lambda: [])
    add_player(olga, name="Dora Dean", email="dora@example.org", tags=["junior"], columns={"Diet": "Vegan"})
    add_player(olga, name="Ed East", phone="01632 960001")
    door, owner = visit("/", phone=True), visit("/", olga)
    check_page(door, "new-front-door")

    owner.get_by_role("link", name="Describe the club").click()
    Image.new("RGB", (600, 300), "tan").save(picture := io.BytesIO(), "PNG")
    file = {"name": "room.png", "mimeType": "image/png", "buffer": picture.getvalue()}
    owner.get_by_label("Picture").set_input_files(file)
    owner.get_by_label("Description").fill("We are **friendly**.\nDo come.")
    owner.get_by_label("Where you meet").fill("The Crown")
    owner.get_by_role("button", name="Save").click()
    expect(owner.get_by_alt_text("The present picture")).to_be_visible()
    check_both_widths(owner, "club-settings")
    expect(door.get_by_text("The Crown")).to_be_visible()
    expect(door.locator(".about img")).to_have_js_property("naturalWidth", 600)

    owner.goto("/admin/")
    owner.get_by_role("link", name="Announce").click()
    owner.get_by_label("What do you want to say?").fill("No club at *Easter*.")
    owner.get_by_role("button", name="Announce").click()
    expect(door.get_by_text("No club at Easter.")).to_be_visible()
    check_both_widths(owner, "announce")
    check_page(door, "front-door")
    owner.get_by_role("button", name="Take it down").click()
    expect(door.get_by_text("No club at Easter.")).to_be_hidden()

    owner.goto("/admin/accounts/player/")
    check_both_widths(owner, "one-list")
    owner.get_by_role("link", name="Dora Dean").click()
    owner.get_by_label("Notes").fill("Left-handed")
    owner.get_by_role("button", name="Save").click()
    expect(owner.get_by_text("Saved.")).to_be_visible()
    expect(owner.get_by_label("Diet")).to_have_value("Vegan")
    check_both_widths(owner, "record")

    owner.goto("/admin/")
    owner.get_by_role("link", name="Invite everybody").click()
    check_both_widths(owner, "invite-everybody")
    owner.get_by_role("button", name="Print the links").click()
    door.goto(owner.locator(".invitation code").first.inner_text())
    expect(door.get_by_text("take over the record of Dora Dean")).to_be_visible()
    check_both_widths(owner, "invitations")

    owner.get_by_role("link", name="Let phones in").click()
    owner.get_by_role("button", name="Let phones in").click()
    expect(owner.get_by_text("This computer is on no network.")).to_be_visible()
    check_both_widths(owner, "phones")
