"""These modules serve the replay on any page, and the page of `referee replay`."""
