"""These modules draw what a camera sees at one moment."""
