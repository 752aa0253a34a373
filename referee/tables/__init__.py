"""A table file says who plays, under which rules, and where the cameras see them."""
