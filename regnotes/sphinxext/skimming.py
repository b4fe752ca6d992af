"""What a glance at the sources tells, before any page has been read or any script run."""

import re
from pathlib import Path


def embedded_figures(page: Path) -> list[str]:
    """The names of the figures that a page shows, in order."""
    text = page.read_text(encoding="utf-8")
    return re.findall(r"\{(?:explorable|gallery-figure)\} +([\w-]+)", text)


def draws(script: Path, name: str) -> bool:
    """Whether a script has a figure's name as a string."""
    return bool(re.search(rf"""["']{name}["']""", script.read_text(encoding="utf-8")))


def chapter_order(docs: Path) -> list[str]:
    """The slugs of the chapters, as the front page lists them."""
    contents = (docs / "index.md").read_text(encoding="utf-8-sig")
    return re.findall(r"^(?:.*<)?chapters/([\w-]+)>?$", contents, re.MULTILINE)
