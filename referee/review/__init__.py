"""These modules look back at recorded calls: the replay, disputes and the report."""
