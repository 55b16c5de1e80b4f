"""The project itself: settings, URLs, the server and site-wide commands."""
