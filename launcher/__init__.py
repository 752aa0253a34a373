"""What run.py needs to set up a checkout. It uses only the standard library."""
