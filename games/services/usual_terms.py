"""The rules that the club usually plays by, from which new games and events start."""

from accounts.club.models import Club, current_club
from games.domain.terms import Terms


def usual_terms(club: Club | None = None) -> Terms:
    """Give the club's rule set and house rules, with no clock. A page saves a query by passing its `club`."""
    club = club or current_club()
    return Terms(club.rule_set, club.house) if club.rule_set else Terms()
