"""The report counts what became of the calls in a folder of recordings."""
