"""These modules obey the table, which has the last word."""
