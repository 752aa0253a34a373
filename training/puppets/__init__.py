"""These modules make training clips of flat cut-outs.

They are quick, and far more varied than the 3D games in looks and in ways of moving, so that the
network cannot learn one simulator's habits. Places are complex numbers, in mm from the pile.
"""
