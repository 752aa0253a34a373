"""These modules build the players' arms and bodies, and dress them."""
