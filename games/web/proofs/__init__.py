"""What a player can check without trusting the club: receipts and audit files."""
