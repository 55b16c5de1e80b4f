"""How each language writes dates: formats of our own, and those of Django's that we change."""
