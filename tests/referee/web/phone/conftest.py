from contextlib import closing

import pytest

from tests.referee.web.phone.rig import Rig


@pytest.fixture
def rig(room):
    with closing(Rig(room)) as rig:
        rig.start()
        yield rig
