"""These modules watch the pile from above, for flips and slaps."""
