"""These modules train the networks that spot flips and slaps, and time a landing."""
