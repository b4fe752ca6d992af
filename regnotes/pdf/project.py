"""Where the Typst files are in the builder's output folder."""

from pathlib import Path

BOOK = "regnotes"


def page_path(project: Path, name: str) -> Path:
    """What the book includes: a page, by its docname, or its answers, by `DOCNAME.answers`."""
    return project / "pages" / f"{name}.typ"


def source_path(project: Path, name: str) -> Path:
    """The Typst source of a page's PDF, or with `BOOK` of the book's."""
    return project / "sources" / f"{name}.typ"
