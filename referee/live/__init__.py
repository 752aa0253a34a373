"""An evening at a live table: setting it up, judging as the game goes, and recording it."""
