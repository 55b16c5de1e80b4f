"""All that follows from a write to an import, and all that imports add to the parts below them."""


def register() -> None:
    pass
