"""Cameras, the microphone and the loudspeaker, and files that stand in for them."""
