"""Games, tables and disputes, and the event log that holds them."""
