"""This is the application, which joins the detectors to the rules and shows their calls."""

__version__ = "0.1.0"
