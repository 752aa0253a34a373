"""The place tracker works out what happened from senses that miss, invent and mishear things.

It keeps a few readings of the game. Each observation extends each reading in every way that could
explain it, at a cost, and the dearest readings are dropped. It rules on nothing: `following` does.
"""
