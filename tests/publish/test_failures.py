"""A build that fails or is killed says where, spoils nothing, and recovers."""

import codecs
import re
import subprocess
import time
from pathlib import Path

FAULTS = """\
# Faults

A formula $\\lamda$.

A reference to {ref}`nowhere`.

(ch-one)=
## A second use of a label
"""

WARNS = '''\
"""
A script that no page shows
===========================
"""
import numpy as np

np.log(0)
'''


def test_each_fault_is_named_with_its_file_and_line(two_chapters):
    book = two_chapters()
    book.build()
    good = book.files()
    book.ran()

    book.edit("docs/chapters/two.md", "import os\n", "import os\n1 / 0\n")
    book.edit("gallery/two/plot_two.py", "[3], lam,", "[3], -lam,")
    book.edit("gallery/one/plot_one.py", "A point at", "A :ref:`lost` point at")
    book.edit("docs/index.md", "gallery/index", "gallery/index\nfaults")
    book.write("docs/faults.md", FAULTS)
    for number in range(3):  # enough scripts to be shared between workers
        book.write(f"gallery/one/plot_{number}.py", WARNS)
    expected = [
        ("gallery/one/plot_2.py", 7, "RuntimeWarning: divide by zero"),
        ("docs/chapters/one.md", 5, "ch-one"),
        ("docs/chapters/two.md", 11, "ZeroDivisionError: division by zero"),
        ("docs/faults.md", 3, "lamda"),
        ("docs/faults.md", 5, "nowhere"),
        ("docs/faults.md", 7, "ch-one"),
        ("gallery/one/plot_one.py", 5, "lost"),
        ("gallery/two/plot_two.py", 18, "ValueError"),
    ]
    for _ in range(2):  # a failure is not forgotten by the next build
        result = book.run("build")
        assert result.returncode == 1
        for name, line, cause in expected:
            place = re.escape(f"{Path('source', name)}:{line}: ")
            assert re.search(f"^{place}.*{cause}", result.stderr, re.MULTILINE), result.stderr
        messages = [line for line in result.stderr.splitlines() if not line.startswith("[")]
        assert len(messages) < 18
        assert "Traceback" not in result.stderr and "staged" not in result.stderr
        assert book.files() == good

    book.edit("docs/chapters/two.md", "1 / 0\n", "")
    book.edit("gallery/two/plot_two.py", "-lam,", "lam,")
    book.edit("gallery/one/plot_one.py", ":ref:`lost` ", "")
    book.edit("docs/index.md", "\nfaults", "")
    for path in [book.source / "docs/faults.md", *book.source.glob("gallery/one/plot_?.py")]:
        path.unlink()
    # Only Typst can find this one, and it does so in the page's PDF and in the book's.
    wide = "a = " + "x + " * 60
    book.edit("docs/chapters/two.md", "a = b", f"{wide}b")
    result = book.run("build")
    assert re.findall(r"two\.md:(\d+): this equation is too wide", result.stderr) == ["19"]
    assert book.files() == good

    book.edit("docs/chapters/two.md", wide, "a = ")
    book.write("docs/handouts/week.toml", 'items = ["one", "../chapters/two.md"]')
    assert "week.toml names a file" in book.run("build").stderr

    (book.source / "docs/handouts/week.toml").unlink()
    book.build()
    assert book.files() == good


def test_the_same_bytes_after_a_kill_from_windows_files_in_an_odd_place(two_chapters, tmp_path):
    plain, odd = two_chapters(), two_chapters("cours d'été & co")
    stall = "\nimport time\nif flag := os.environ.get('STALL'): open(flag, 'w'); time.sleep(60)"
    for book in (plain, odd):
        book.edit("docs/chapters/two.md", "import os", f"import os{stall}")
    for path in odd.source.rglob("*.*"):
        path.write_bytes(codecs.BOM_UTF8 + re.sub(rb"\r?\n", b"\r\n", path.read_bytes()))
    sources = sorted(odd.source.rglob("*"))

    flag = tmp_path / "stalled"
    environment = odd.environment | {"STALL": str(flag)}
    with subprocess.Popen(odd.command("build"), cwd=odd.home, env=environment) as build:
        while not flag.exists():
            assert build.poll() is None
            time.sleep(0.1)
        build.kill()
    assert not odd.site.exists()

    odd.build(LC_ALL="C", TZ="Asia/Tokyo", PYTHONHASHSEED="1")
    plain.build(PYTHONHASHSEED="2")
    theirs, ours = odd.files(), plain.files()
    assert [name for name in theirs | ours if theirs.get(name) != ours.get(name)] == []
    assert sorted(odd.source.rglob("*")) == sources
