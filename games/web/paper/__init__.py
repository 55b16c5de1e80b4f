"""Games played with real cards: reported results, the score pad and typed records."""
