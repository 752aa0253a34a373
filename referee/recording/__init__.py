"""A recording is a folder with a table file, a log, picture and sound."""
