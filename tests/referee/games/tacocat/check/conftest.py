from tests.referee.live.toys import room

__all__ = ["room"]
