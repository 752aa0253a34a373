"""These modules run cameras, the microphone and the loudspeaker, or files in their place."""
