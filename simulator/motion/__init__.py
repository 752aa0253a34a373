"""These modules turn a script into the movements of hands and cards."""
