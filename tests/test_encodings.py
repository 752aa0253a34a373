"""Windows reads and writes text in an old code page, unless the call names an encoding."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PRODUCT = ("referee", "vision", "audio", "engine", "models")
# These are the places in a method's call.
ENCODING_PLACE = {"read_text": 0, "write_text": 1, "open": 2, "fdopen": 3}
OPEN_BYTES = ("av", "wave", "os", "webbrowser", "Image", "archive")
OPEN_NO_FILE = ("perceiver", "_perceiver")


def uses_the_locale(call):
    name = getattr(call.func, "attr", None)
    keywords = {each.arg for each in call.keywords}
    if "encoding" in keywords or len(call.args) > ENCODING_PLACE.get(name, 9):
        return False
    if name in ("open", "fdopen"):  # Ruff forbids the plain function.
        texts = [each.value for each in ast.walk(call) if isinstance(each, ast.Constant)]
        is_binary = any(text in ("rb", "wb", "ab", "xb", "r+b", "rb+") for text in texts)
        owner = ast.unparse(call.func.value).rpartition(".")[2]
        return not is_binary and (name == "fdopen" or owner not in OPEN_BYTES + OPEN_NO_FILE)
    is_process = ast.unparse(call.func).startswith("subprocess.")
    return name in ENCODING_PLACE or (is_process and "text" in keywords)


def lines_that_use_the_locale(source):
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    return [call.lineno for call in calls if uses_the_locale(call)]


@pytest.mark.parametrize(
    "call", ["p.read_text()", "p.write_text(t)", "p.open('a')", "subprocess.run(c, text=True)"]
)
def test_a_call_with_no_encoding_is_noticed(call):
    assert lines_that_use_the_locale(call) == [1]


def test_the_product_names_its_encodings():
    sources = [path for name in PRODUCT for path in (ROOT / name).rglob("*.py")]
    found = {path: lines_that_use_the_locale(path.read_bytes()) for path in sources}
    assert {path: lines for path, lines in found.items() if lines} == {}
