"""These modules set up a live table, judge as the game goes, and record it."""
