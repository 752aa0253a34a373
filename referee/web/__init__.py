"""These modules serve the page, tell it what to show, and carry out what it asks."""
