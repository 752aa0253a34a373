"""Without this file, the `tests` package that text2num installs would hide this one."""
