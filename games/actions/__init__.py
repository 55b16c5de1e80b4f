"""What players and directors can do in a dispute or at a paper table. Pages and the API both post here."""
