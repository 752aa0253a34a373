"""The page of Taboo."""
