"""A page's live stream is replaced from time to time, to show that its reader is still there."""

from playwright.sync_api import expect

from games.domain.terms import Terms
from games.services import challenges
from piquet_site.core import presence
from piquet_site.server import streams


def test_a_page_stays_present_and_current_through_renewals(visit, ann, bill, monkeypatch):
    monkeypatch.setattr(streams, "RENEW_SECONDS", 0.5)
    monkeypatch.setattr(streams, "OVERLAP_SECONDS", 0.4)
    page = visit("/play/", ann)
    for _ in range(3):
        page.wait_for_event("response", lambda response: "/live/?" in response.url)

    assert any(ann.player_id in players for players in presence.read_all().values())
    challenges.challenge(bill.player, ann.player, Terms())
    expect(page.locator("main").get_by_text("Bill challenges you")).to_be_visible()
