import math

import numpy as np

from vision.table.slaps.stopwatch import Landing
from vision.table.spotting.moves import SPREAD_RAD, SPREAD_S, Kind, Move, sector_angles
from vision.table.spotting.seats import Seats


def move(kind, t, degrees, weight=0.9, spread=None):
    """Returns the move as the network would draw it."""
    aside = sector_angles(np.zeros(48)) - math.radians(degrees)
    blob = np.exp((np.cos(aside) - 1) / SPREAD_RAD**2)
    return Move(kind, t, weight, spread or SPREAD_S[kind], blob / blob.sum())


def landing(t, degrees, weight=0.9, spread=0.004):
    """Returns the slap as the stopwatch would time it."""
    return Landing(**vars(move(Kind.SLAP, t, degrees, weight, spread)))


def seats(**degrees):
    return Seats({player: math.radians(angle) for player, angle in degrees.items()})
