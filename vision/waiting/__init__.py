"""These modules tell, from above, that a hand waited on the table and so made no gesture."""
