"""One class for each thing that can be done in a league. Its page and the API both post to it."""
