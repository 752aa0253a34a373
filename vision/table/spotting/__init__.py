"""Small networks spot the moves of the arms round the pile."""
