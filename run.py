"""Sets up a fresh checkout and runs it. Needs only Python.

python3 run.py [OPTIONS]           open the home page, which leads to everything
python3 run.py demo [OPTIONS]      judge the bundled game
python3 run.py play [OPTIONS]      referee a live game of Taco Cat
python3 run.py taboo [OPTIONS]     referee a live game of Taboo
python3 run.py replay [OPTIONS]    replay a recorded game or a phone's video
python3 run.py test [OPTIONS]      run pytest
python3 run.py COMMAND [OPTIONS]   the same as: referee COMMAND, such as doctor or judge
"""

# Even Python 2 must be able to read this file, to be told that it will not do.
# ruff: noqa: RUF005

import os
import signal
import subprocess
import sys

if __name__ == "__main__":
    sys.dont_write_bytecode = True
    sys.path.insert(0, os.path.dirname(os.path.realpath(__file__)))  # noqa: PTH120
    from launcher.pythons import refusal

    why_not = refusal(sys.argv)
    if why_not:
        sys.exit(why_not)

from launcher.environment import ROOT, Environment
from launcher.libraries import PLAY_LIBRARIES, TEST_LIBRARIES, install_libraries
from launcher.packages import install_packages

GAMES = ("tacocat", "taboo")


def main():
    # type: () -> int
    words = sys.argv[1:]
    if words[:1] in (["-h"], ["--help"]):
        sys.stdout.write(__doc__.replace("python3", "py") if os.name == "nt" else __doc__)
        return 0
    if not words or (words[0].startswith("-") and words[0] != "--version"):
        words = ["open"] + words
    is_test, environment = words[0] == "test", Environment(ROOT)
    install_libraries(TEST_LIBRARIES if is_test else PLAY_LIBRARIES)
    install_packages(environment, is_test)
    command_line = [str(environment.python)] + python_arguments(words[0], words[1:])
    if is_test:  # the referee stays where the user is, since their paths start there
        os.chdir(ROOT)
    if sys.platform != "win32":
        os.execv(command_line[0], command_line)  # Ctrl+C then reaches the referee alone.
    else:
        for stop in (signal.SIGINT, signal.SIGBREAK):
            signal.signal(stop, lambda *_: None)  # The referee gets it too, and tidies up.
    return subprocess.call(command_line)


def python_arguments(task, options):
    # type: (str, list[str]) -> list[str]
    if task == "test":
        return ["-m", "pytest", "--numprocesses=2", "--dist=worksteal"] + options
    if task == "taboo":
        task, options = "play", ["taboo"] + options
    elif task == "play" and not (options and options[0] in GAMES):
        options = ["tacocat"] + options
    return ["-P", "-m", "referee", task] + options  # -P: import nothing from the user's folder


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
