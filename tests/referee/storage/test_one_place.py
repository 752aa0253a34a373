"""Only one module deletes or overwrites the user's files, and one those of the model cache."""

import ast

import pytest

from tests.referee.live.running import ROOT

ALLOWED = {"referee/storage/disk.py", "models/files.py"}
DELETES = {"unlink", "rmdir", "rmtree", "removedirs", "rename", "truncate", "copyfile"}
OF_THE_SYSTEM = {"os.remove", "os.replace", "shutil.move", "shutil.copy", "shutil.copy2"}


def deletions(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
            name = node.func.attr
            # A path's `replace` takes one argument, and a text's takes two.
            replaces = name == "replace" and len(node.args) == 1 and not node.keywords
            if replaces or name in DELETES or ast.unparse(node.func) in OF_THE_SYSTEM:
                yield ast.unparse(node)


def test_no_other_module_deletes_or_renames():
    packages = ("referee", "vision", "audio", "engine", "models")
    found = {
        name: calls
        for package in packages
        for path in (ROOT / package).rglob("*.py")
        if (name := path.relative_to(ROOT).as_posix()) not in ALLOWED
        and (calls := list(deletions(path.read_text("utf-8"))))
    }
    assert found == {}


@pytest.mark.parametrize("call", ["a.unlink()", "shutil.rmtree(a)", "a.replace(b)", "os.remove(a)"])
def test_such_a_call_is_noticed(call):
    assert list(deletions(f"{call}\ntext.replace('a', 'b')")) == [call]
