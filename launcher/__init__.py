"""These modules set up a checkout for run.py. They use only the standard library."""
