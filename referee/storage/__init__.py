"""These modules keep the user's data on disk. No other code deletes or overwrites there."""
