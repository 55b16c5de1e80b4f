def connect() -> None:
    """Called once when Django starts."""
