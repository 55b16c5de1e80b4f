"""One-time links, with which an organiser lets somebody in when there is no mail."""
