"""These modules make up the `referee` command."""
