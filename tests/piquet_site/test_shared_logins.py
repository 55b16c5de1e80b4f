"""A fault here shows on no page, since each follower then goes through Django alone."""

from piquet_site.server.stream_access import Members


def test_a_private_clubs_followers_are_checked_together(transactional_db, ann, bill, browser_of):
    clients, members = [browser_of(ann), browser_of(bill)], Members()
    cookies = [*(client.cookies["piquet"].value for client in clients), "guess"]
    scopes = [{"path": "/", "headers": [(b"cookie", f"piquet={each}".encode())]} for each in cookies]

    assert members.are_signed_in(scopes) == [True, True, False]
    clients[1].logout()
    assert members.are_signed_in(scopes) == [True, False, False]
