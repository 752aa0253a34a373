"""These values decide which sudden sounds are thuds."""

# Levels are compared over this long before and after an onset. It is about one period of a voice,
# and real slaps swell for up to this long.
WINDOW_MILLISECONDS = 7
LEAST_RISE_DB = 3.0  # An echo's own ripple is seldom more.
ONSET_BELOW_PEAK_DB = 8.0  # A thud is timed when it first comes this near to its peak.
BREAK_SECONDS = 0.005  # Timestamps are rounded by less, so a larger jump is a break in the sound.
# A sound with this share of its power at the cues' pitches is the referee's own, since a crack
# spreads its power over all pitches. This was set in simulated rooms.
CUE_SHARE = 0.6
