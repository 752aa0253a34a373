"""These modules watch the players: their poses, gestures, peeks and mimes."""
