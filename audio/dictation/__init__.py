"""These modules hear a turn of Taboo: which words are said, by whom, and which noises are made."""
