"""A game's stream: its events, the state that they fold to, and the services that append them."""
