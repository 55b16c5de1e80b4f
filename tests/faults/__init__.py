"""Drills that break real servers, started here on loopback, while clients play a tournament over the socket."""
