"""These modules work out whose voice each stretch of a turn is."""
