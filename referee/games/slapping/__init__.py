"""Every slap game shares these table keys, detectors and words."""
