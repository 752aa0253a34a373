"""`referee models`: lists the models, and fetches those that are missing."""

from argparse import Namespace

from models import CATALOGUE, ModelError, cache_folder, fetch, is_cached
from referee import console


def run(arguments: Namespace) -> None:
    failures = []
    for model in CATALOGUE:
        if not arguments.list:
            try:
                fetch(model)
            except ModelError as error:
                failures.append(str(error))
        cached = is_cached(model)
        if arguments.json:
            console.say_json(
                {
                    "model": model.name,
                    "purpose": model.purpose,
                    "source": str(model.source),
                    "licence": model.licence,
                    "bytes": model.size,
                    "sha256": {file.name: file.sha256 for file in model.files},
                    "cached": cached,
                }
            )
        else:
            console.say(f"{model.name} {model.purpose}: {'ready' if cached else 'not fetched'}")
            console.say(f"    {model.size / 1e6:.0f} MB, {model.licence}, from {model.source}")
    if not arguments.json:
        console.say(f"\nModels are kept in {cache_folder()}")
    if failures:
        raise ModelError("\n".join(failures))
