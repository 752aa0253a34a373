import ast
import sys
from pathlib import Path

import engine

CLOCKS_FILES_AND_THREADS = {"asyncio", "datetime", "io", "os", "pathlib", "threading", "time"}


def test_the_rules_import_only_pure_parts_of_the_standard_library():
    imported = set()
    for path in Path(engine.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                imported |= {alias.name.split(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                imported.add(node.module.split(".")[0])
    assert imported - (sys.stdlib_module_names - CLOCKS_FILES_AND_THREADS) == {"engine"}
