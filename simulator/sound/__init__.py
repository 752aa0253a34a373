"""These modules make voices, noises and echoes, and mix them as a microphone would."""
