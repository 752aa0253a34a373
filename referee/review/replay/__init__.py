"""Shows a recording's calls again: which there are, what they rest on, and their frames."""
