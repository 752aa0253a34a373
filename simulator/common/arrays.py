"""These aliases name the kinds of array that the simulator passes around."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Indices = NDArray[np.integer[Any]]
# Eight bits a channel. OpenCV's stubs do not carry the element type through its functions.
Pixels = NDArray[Any]
