import subprocess
import sys

CHECK = """
import sys, audio.lexicon, audio.dictation.voices.voice_print
print(*sorted({"onnx", "simplemma"} & sys.modules.keys()), end="|")
audio.lexicon.lexicon_for("en")
print(*sorted({"onnx", "simplemma"} & sys.modules.keys()), end="")
"""


def test_slow_libraries_are_loaded_only_when_they_are_needed(pytestconfig):
    command = [sys.executable, "-c", CHECK]
    assert subprocess.check_output(command, cwd=pytestconfig.rootpath, text=True) == "|simplemma"
