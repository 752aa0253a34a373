"""These modules record the table's verdict on a call, and cut a test from it."""
