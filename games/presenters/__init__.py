"""Games as both the pages and the API show them."""
