"""These modules make, store and vary labelled clips of the table."""
