"""These modules train the networks that see a hand wait on the table until its slap."""
