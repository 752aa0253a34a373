from tests.referee.web.front.door import door

__all__ = ["door"]
