"""What organisers tell the club, an event or a league."""
