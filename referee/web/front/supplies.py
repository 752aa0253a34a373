"""Fetches the models that the chosen game will need, while its table is being set up."""

import threading
from collections.abc import Sequence

from models import CATALOGUE, Model, ModelError, fetch, seems_cached
from models.progress import FETCHING, under_way
from referee.web.session_view import Json


class Supplies:
    """A model that could not be fetched is left alone until `try_again`."""

    def __init__(self) -> None:
        self._wanted: Sequence[Model] = ()
        self._is_here: dict[Model, bool] = {}
        self._failures: dict[Model, ModelError] = {}
        self._fetched: set[Model] = set()  # They still count, or the bar would go back.
        self._fetching = threading.Lock()
        self._thread: threading.Thread | None = None

    @property
    def failure(self) -> ModelError | None:
        return next(filter(None, map(self._failures.get, self._wanted)), None)

    def has(self, models: Sequence[Model]) -> bool:
        for model in models:
            if model not in self._is_here:
                self._is_here.setdefault(model, seems_cached(model))
        return all(self._is_here[model] for model in models)

    def want(self, models: Sequence[Model]) -> None:
        """Call this often. It begins the next download, once the last has ended."""
        self._wanted = models
        if self.has(models) or (self._thread and self._thread.is_alive()):
            return
        if model := next((each for each in self._missing if each not in self._failures), None):
            self._thread = threading.Thread(target=self._fetch, args=(model,), daemon=True)
            self._thread.start()

    def wait_for(self, models: Sequence[Model]) -> None:
        """Raises ModelError."""
        for model in (each for each in models if not self.has([each])):
            if failure := self._fetch(model):
                raise failure

    def try_again(self) -> None:
        self._failures = {}

    def view(self) -> Json | None:
        """It also has what other parts fetch or build, such as the judge of a video."""
        works, failure = under_way(), self.failure
        received = {w.model: sum(w.received.values()) for w in works if w.kind == FETCHING}
        known = {model.name: model for model in (*CATALOGUE, *self._wanted)}
        missing = self._missing + [known[name] for name in received if name in known]
        if not (missing or works):
            return None
        earlier = [each for each in self._wanted if each in self._fetched and each not in missing]
        return {
            "missing": list(dict.fromkeys(each.name for each in missing)),
            "done": sum(each.fetched_size for each in earlier) + sum(received.values()),
            "all": sum(each.fetched_size for each in {*earlier, *missing}),
            "doing": works[0].kind if works else FETCHING,
            "failure": failure and {"code": _code_of(failure), "message": str(failure)},
        }

    @property
    def _missing(self) -> list[Model]:
        return [model for model in self._wanted if self._is_here.get(model) is False]

    def _fetch(self, model: Model) -> ModelError | None:
        with self._fetching:
            try:
                fetch(model)
            except ModelError as error:
                self._failures[model] = error
                return error
            self._fetched.add(model)
            self._is_here[model] = True
            self._failures.pop(model, None)
            return None


def _code_of(failure: ModelError) -> str:
    return "disk" if isinstance(failure.__cause__, OSError) else "network"
