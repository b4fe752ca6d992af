"""Lay out the last edition of the book on a spare core, while Sphinx starts and reads.

Typst remembers its work for as long as the process lives, so the new edition then costs only the
pages that differ. What it remembers is keyed by content, and so cannot go stale.
"""

import os
from collections.abc import Callable
from threading import Thread

from regnotes.pdf.compiling import Typesetter
from regnotes.pdf.project import BOOK, source_path
from regnotes.publish.workspace import Workspace


def rehearse_book(workspace: Workspace) -> Callable[[], None]:
    """Start, and return a function that waits for the end. A build that fails need not wait."""
    project = workspace.output("typst")
    if not source_path(project, BOOK).is_file():
        return lambda: None
    # Typst would take every core, and so hold up Sphinx.
    os.environ.setdefault("RAYON_NUM_THREADS", str(max((os.cpu_count() or 1) - 1, 1)))
    source = source_path(project, BOOK).read_text(encoding="utf-8")
    thread = Thread(target=Typesetter(project).lay_out, args=[source], daemon=True)
    thread.start()
    return thread.join
