"""These modules hold each detector's tuned values. A name ends in its unit, where it has one.

Log odds and log chances are natural logarithms. A confidence, a chance and a share run from 0 to 1.
A comment gives a value's origin where that is known.
"""
