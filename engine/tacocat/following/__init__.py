"""These modules follow the play: they work out whose turn it is from flips and words."""
