"""The manual's examples print what it says, and its links and paths lead somewhere."""

import re
from pathlib import Path
from urllib.parse import unquote

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
PYTHON = (ROOT / "docs" / "python.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"```python\n(.*?)```\n\n```text\n(.*?)```", PYTHON, re.DOTALL)
# `recordings/` is left out, since a user's data folder has one too.
PACKAGES = "audio|bench|engine|launcher|models|referee|simulator|tests|training|vision"
SOURCE_FILES = [
    file.as_posix() for package in PACKAGES.split("|") for file in (ROOT / package).rglob("*.*")
]


def prose_of(page):
    return re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)


def anchors_of(page):
    """Returns the anchors as GitHub makes them: a heading that comes again is numbered."""
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)
    names = [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]
    return {
        f"{name}-{earlier}" if (earlier := names[:place].count(name)) else name
        for place, name in enumerate(names)
    }


def links_of(page):
    """Gives each link as it is written, with its file and its anchor."""
    for link in re.findall(r"\]\(([^)\s]+)\)", prose_of(page)):
        if "://" not in link:
            name, _, anchor = unquote(link).partition("#")
            yield link, (page.parent / name).resolve() if name else page, anchor


def broken_links(page):
    return [
        link
        for link, file, anchor in links_of(page)
        if not file.exists() or (anchor and anchor not in anchors_of(file))
    ]


def is_module(name):
    path = ROOT / name.replace(".", "/")
    return path.is_dir() or path.with_suffix(".py").is_file()


def missing_paths(page):
    """Returns the paths, bare file names and `python -m` modules that the repository lacks."""
    text = page.read_text(encoding="utf-8")
    paths = re.findall(rf"(?<![\w/.-])(?:{PACKAGES}|docs|\.ci)/[\w/.-]*(?<!\.)", text)
    names = re.findall(r"`([\w/]+\.(?:py|onnx|npz))`", text)
    modules = re.findall(rf"python3? -m ((?:{PACKAGES})\b(?:\.\w+)*)", text)
    return [
        *(path for path in paths if not (ROOT / path).exists()),
        *(
            name
            for name in names
            if name not in paths
            and not (ROOT / name).exists()
            and not any(file.endswith(f"/{name}") for file in SOURCE_FILES)
        ),
        *(module for module in modules if not is_module(module)),
    ]


@pytest.mark.parametrize(("code", "printed"), EXAMPLES, ids=range(len(EXAMPLES)))
def test_an_example_prints_what_the_manual_shows(code, printed, monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    exec(code, {})
    assert capsys.readouterr().out == printed


def test_every_example_shows_what_it_prints():
    assert len(EXAMPLES) == PYTHON.count("```python") > 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    assert broken_links(page) == []


def test_a_missing_file_or_heading_is_noticed(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("# It's `on`\n[a](#its-on) [b](page.md#off) [c](gone.md)\n```\n# Off\n```")
    assert broken_links(page) == ["page.md#off", "gone.md"]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_path_exists(page):
    assert missing_paths(page) == []


def test_a_missing_path_file_or_module_is_noticed(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "`engine/` `engine/gone/` `run.py` `test_docs.py` `gone.py` `my-cards/goat/1.jpg`\n"
        "```sh\npython -m bench\npython -m bench.gone\npytest tests/gone.py\n```"
    )
    assert missing_paths(page) == ["engine/gone/", "tests/gone.py", "gone.py", "bench.gone"]


def test_the_readme_leads_to_every_page():
    readme, *others = PAGES
    linked = {file for _, file, _ in links_of(readme)}
    assert [page.name for page in others if page.resolve() not in linked] == []
