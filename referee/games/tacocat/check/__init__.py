"""Check my table is a drill whose truth is known, since the page calls out who moves when.

`cues` holds that truth, and only `scoring` and `findings` read it. The detectors and `rules` judge
the drill without it, and `gauge` witnesses it apart from them.
"""
