"""Which language each person reads."""
