"""Telling whether files and code have changed. Nothing here imports Sphinx."""

import hashlib
import os
import re
import sys
from collections.abc import Iterable
from functools import cache
from importlib import metadata
from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]
WANTED = re.compile(r"(?!\.|__pycache__).*[^~]")


def digest(*parts: str | bytes) -> str:
    """A short hash of a sequence of texts."""
    total = hashlib.sha256()
    for part in parts:
        total.update(hashlib.sha256(part.encode() if isinstance(part, str) else part).digest())
    return total.hexdigest()[:20]


def files_under(folder: Path) -> dict[str, Path]:
    """A folder's files by relative name, in order, less hidden files and editors' leftovers."""
    named: dict[str, Path] = {}
    for parent, folders, files in os.walk(folder):  # far quicker than `rglob` and `is_file`
        folders[:] = filter(WANTED.fullmatch, folders)
        place = Path(parent)
        prefix = "".join(f"{part}/" for part in place.relative_to(folder).parts)
        named |= {prefix + name: place / name for name in filter(WANTED.fullmatch, files)}
    return dict(sorted(named.items()))


def write_if_changed(path: Path, data: bytes) -> None:
    """Write a file, unless that would only change the date by which Sphinx judges it."""
    if not path.is_file() or path.read_bytes() != data:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)


def digest_files(paths: Iterable[Path]) -> str:
    """A hash of the files' names and contents."""
    return digest(*(part for path in paths for part in (path.name, path.read_bytes())))


@cache
def library_versions() -> str:
    """The versions of Python and of the libraries that the package requires."""
    required = [line for line in metadata.requires("regnotes") or [] if "extra ==" not in line]
    names = [re.split(r"[^\w.-]", line)[0] for line in required]
    return digest(sys.version, *(metadata.version(name) for name in names))


@cache
def computing_code() -> str:
    """What a cell or a script can call. A change here may change any number or figure."""
    folders = [files_under(PACKAGE / name) for name in ("methods", "datasets", "figures")]
    paths = [PACKAGE / "__init__.py", *(path for folder in folders for path in folder.values())]
    return digest(library_versions(), digest_files(paths))


@cache
def reading_code() -> str:
    """What turns sources into doctrees."""
    return digest(library_versions(), digest_files(sorted((PACKAGE / "sphinxext").glob("*.py"))))


@cache
def all_code() -> str:
    """The whole package, with its styles and templates but without a wheel's copy of the book."""
    paths = [path for name, path in files_under(PACKAGE).items() if not name.startswith("book/")]
    return digest(library_versions(), digest_files(paths))
