"""Checks the keys of a TOML section or of a request, and says in plain words what is wrong."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any, ClassVar, Self, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError, ValidationInfo, model_validator

from engine.errors import SetupError, hint
from referee.errors import BadInput
from referee.files.documents import composed
from referee.files.toml_file import read_toml

T = TypeVar("T")


def key(example: str, default: Any = ..., **limits: Any) -> Any:
    """Declares a key, with how to write it. Without a `default` it must be given."""
    return Field(default, description=example, **limits)


class Section(BaseModel):
    """A subclass declares each `key`. Its validators raise SetupError."""

    model_config = ConfigDict(strict=True, extra="forbid", frozen=True, defer_build=True)
    where: ClassVar[str] = ""  # This follows a key in a message, as " in [start]" does.

    @classmethod
    def read(cls, keys: Mapping[str, Any]) -> Self:
        """Raises SetupError for the first fault."""
        try:
            return cls.model_validate(dict(keys), context=cls.model_fields)
        except ValidationError as faults:
            raise faults.errors()[0]["ctx"]["error"] from None

    def given(self, kind: Any) -> dict[str, Any]:
        """Returns the keys that were written and are fields of this dataclass."""
        names = self.model_fields_set & {field.name for field in fields(kind)}
        return {name: getattr(self, name) for name in names}

    @model_validator(mode="wrap")
    @classmethod
    def _explain(cls, keys: Any, validate: Callable[[Any], Self], info: ValidationInfo) -> Self:
        try:
            return validate(keys)
        except ValidationError as faults:
            if not isinstance(keys, dict):
                raise  # The section that holds this one says how to write it.
            # A mistyped key is the likeliest cause of a missing one.
            fault = min(faults.errors(), key=lambda each: each["type"] != "extra_forbidden")
            if isinstance(cause := fault.get("ctx", {}).get("error"), SetupError):
                raise cause from None
            raise SetupError(cls._problem(fault["loc"], keys, info.context or ())) from None

    @classmethod
    def _problem(cls, place: Sequence[Any], keys: Mapping[str, Any], outer: Collection[str]) -> str:
        name, *inner = place
        if (field := cls.model_fields.get(name)) is None:
            is_misplaced = name in outer
            mend = (
                "Move it above the first section." if is_misplaced else hint(name, cls.model_fields)
            )
            return f'Unknown key "{name}"{cls.where}. {mend}'
        if name not in keys:
            return f'The key "{name}" is missing. Add {name} = {field.description}.'
        if inner and isinstance(keys[name], dict) and inner[0] in keys[name]:
            problem = f'"{inner[0]}" cannot be {keys[name][inner[0]]!r}'
            return f'{problem}. Write "{name}" as {field.description}.'
        return f'"{name}" cannot be {keys[name]!r}. Write it as {field.description}.'


class Changes(Section):
    """A request may hold more than the keys that are read of it."""

    model_config = ConfigDict(extra="ignore")


def read_as(path: Path, build: Callable[[dict[str, Any]], T]) -> T:
    """Builds something from a TOML file. A SetupError becomes BadInput, which names the file."""
    document = composed(read_toml(path))
    try:
        return build(document)
    except SetupError as error:
        raise BadInput(path, str(error)) from None
