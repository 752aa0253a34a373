"""The pipeline leads from an input to the log of its game."""
