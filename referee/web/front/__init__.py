"""The one site that every command serves: the home page, the games and the recordings."""
