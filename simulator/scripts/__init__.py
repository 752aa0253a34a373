"""A script says who does what and when, in a whole game or a short drill."""
