"""These modules serve the page of Taboo."""
