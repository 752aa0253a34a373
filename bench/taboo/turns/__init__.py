"""In simulated rooms, is the speaker buzzed for a slip, and nobody else for a guess?"""
