"""These modules hand picture and sound to the detectors of any game."""
