"""The page: its server, what it is shown, and what it may ask for."""
