"""A double click on a form that signs somebody in, whose first answer must not be lost."""

from playwright.sync_api import expect

from accounts.links.services import invite, issue_link

PASSWORD = "another good one"
#: The fault under test: a second click after this many milliseconds, on a network whose answers take longer.
CLICK_GAP = 200
SLOW_NETWORK = {"offline": False, "latency": 300, "downloadThroughput": -1, "uploadThroughput": -1}


def double_click(page, name):
    """The second click comes when the first has reached the server, and before its answer."""
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")
    session.send("Network.emulateNetworkConditions", SLOW_NETWORK)
    button = page.get_by_role("button", name=name)
    button.evaluate("(button, gap) => { button.click(); setTimeout(() => button.click(), gap); }", CLICK_GAP)


def test_a_one_time_link_clicked_twice_signs_its_player_in(visit, olga, ann):
    page = visit(issue_link(olga, ann.player), phone=True)
    page.get_by_label("New password").fill(PASSWORD)
    double_click(page, "Save and sign in")
    expect(page).to_have_url("/")

    page = visit(invite(olga), phone=True)
    for label, text in {"Your name": "Dora", "Username": "dora", "Password": PASSWORD}.items():
        page.get_by_label(label).fill(text)
    double_click(page, "Join")
    expect(page).to_have_url("/")
    assert page.request.get("/api/v1/me/").ok
