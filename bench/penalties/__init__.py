"""Are `no_word`, `missed_turn`, `flinch` and `peek` false seldom enough to be called?"""
