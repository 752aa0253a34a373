"""The rules copy their large, frozen state many times for each event, so that must be cheap."""

import dataclasses
from typing import TYPE_CHECKING, Any

__all__ = ["replace"]

if TYPE_CHECKING:  # mypy checks the names and types of the fields only for the original.
    from dataclasses import replace
else:

    def replace(record: Any, /, **changes: Any) -> Any:
        """Does what `dataclasses.replace` does, in a fraction of its time for a large record."""
        kind = type(record)
        if hasattr(kind, "__post_init__") or not changes.keys() <= vars(record).keys():
            return dataclasses.replace(record, **changes)
        copy = object.__new__(kind)
        object.__setattr__(copy, "__dict__", vars(record) | changes)
        return copy
