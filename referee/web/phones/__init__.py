"""Pairs phones with this computer, and serves them over an encrypted link."""
