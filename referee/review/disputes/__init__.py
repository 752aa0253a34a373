"""What the table says of a call: its verdict, a test cut from it, and the tally of them all."""
