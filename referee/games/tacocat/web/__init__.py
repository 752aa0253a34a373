"""These modules serve the page of Taco Cat."""
