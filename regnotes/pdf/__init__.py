"""The book in print: a Sphinx builder that writes Typst, and the page templates."""

from typing import Any

WEB_ONLY = {"appendix/downloads", "appendix/progress", "appendix/api"}
MIME_PRIORITIES = ["image/svg+xml", "image/png", "image/jpeg", "text/latex", "text/plain"]


def _accept_cell_outputs(app: Any, config: Any) -> None:
    # myst-nb drops every output for a builder that it does not know.
    ours = [("typst", mime, rank) for rank, mime in enumerate(MIME_PRIORITIES, 1)]
    config.nb_mime_priority_overrides = [*config.nb_mime_priority_overrides, *ours]


def setup(app: Any) -> dict[str, Any]:
    from regnotes.pdf import exhibits, prose, teaching  # noqa: F401 (they register their nodes)
    from regnotes.pdf.builder import TypstBuilder

    app.setup_extension("regnotes.sphinxext.rewrites")
    app.setup_extension("regnotes.sphinxext.print_layout")
    app.add_builder(TypstBuilder)
    app.connect("config-inited", _accept_cell_outputs)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
