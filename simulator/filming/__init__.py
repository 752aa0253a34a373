"""These modules place the cameras, and write films, photographs and table files."""
