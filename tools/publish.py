"""Rewrites the ready-made files in output/ready/, and the README's pictures of them."""

import json
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

import pypdfium2
from PIL import Image, ImageOps

import dicepress
from dicepress.kit.request import Request
from dicepress.kit.web_page import export_page
from dicepress.project.project import open_project

ROOT = Path(__file__).parents[1]
PAGE_WIDTH, GAP = 420, 14  # pixels


def main() -> None:
    for paper in ("a4", "letter"):
        with TemporaryDirectory() as folder:
            out = Path(folder)
            dicepress.build(out, paper=paper)
            write(f"output/ready/kit-{paper}.pdf", (out / "kit.pdf").read_bytes())
            write(f"output/ready/one-sheet-{paper}.pdf", (out / "one-sheet.pdf").read_bytes())
            if paper == "a4":
                sheets = pypdfium2.PdfDocument((out / "one-sheet.pdf").read_bytes())
                write("docs/pictures/one-sheet.png", strip([sheets[n] for n in (0, 2, 3, 4)]))
                write("docs/pictures/rulebook.png", strip(book_pages(out)))
                write("docs/pictures/pieces.png", strip(piece_pages(out)))
            dicepress.build(out, paper=paper, ink="low")
            write(f"output/ready/kit-{paper}-low-ink.pdf", (out / "kit.pdf").read_bytes())
    with TemporaryDirectory() as folder:
        page = export_page(Request(Path(folder)), open_project(None))
        write("output/ready/rulebook.html", page.read_bytes())
    with TemporaryDirectory() as folder:
        dicepress.build(folder, project=ROOT / "samples/box")
        write("docs/pictures/own-game.png", strip(sample_pages(Path(folder))))


def sample_pages(out: Path) -> list[pypdfium2.PdfPage]:
    """The cover and the rules, the board's first tile, and the box."""
    pieces = json.loads((out / "manifest.json").read_bytes())["pieces"]
    shown = [next(p for p in pieces if name in p["id"]) for name in ("-board-", "box-")]
    chosen = [("rulebook.pdf", 1), ("rulebook.pdf", 2), *((p["file"], p["page"]) for p in shown)]
    return [pypdfium2.PdfDocument((out / file).read_bytes())[page - 1] for file, page in chosen]


def book_pages(out: Path) -> list[pypdfium2.PdfPage]:
    """The cover, the first chapter, and the opening of the last."""
    book = pypdfium2.PdfDocument((out / "rulebook.pdf").read_bytes())
    starts = [mark.get_dest().get_index() for mark in book.get_toc() if mark.level == 0]
    first, last = starts[2], starts[-3]
    return [book[page] for page in (0, first, first + 1, last)]


def piece_pages(out: Path) -> list[pypdfium2.PdfPage]:
    """The first sheet of two parts and of the first Branch, and the second sheet of mats."""
    sheets: dict[str, list[int]] = {}
    manifest = json.loads((out / "manifest.json").read_bytes())
    for piece in manifest["pieces"]:
        sheets.setdefault(piece["file"], []).append(piece["page"])
    branch, mats = (f"components/{part}.pdf" for part in (manifest["models"][0]["part"], "mats"))
    chosen = [(file, min(sheets[file])) for file in (*list(sheets)[:2], branch)]
    chosen.append((mats, min(sheets[mats]) + 1))
    return [pypdfium2.PdfDocument((out / file).read_bytes())[page - 1] for file, page in chosen]


def strip(pages: list[pypdfium2.PdfPage]) -> bytes:
    images = [page.render(scale=PAGE_WIDTH / page.get_width()).to_pil() for page in pages]
    framed = [ImageOps.expand(image.convert("RGB"), 1, "#bbbbbb") for image in images]
    width, height = framed[0].size
    picture = Image.new("RGB", ((width + GAP) * len(framed) - GAP, height), "white")
    for index, image in enumerate(framed):
        picture.paste(image, (index * (width + GAP), 0))
    file = BytesIO()
    picture.quantize(256, dither=Image.Dither.NONE).save(file, "PNG", optimize=True)
    return file.getvalue()


def write(name: str, data: bytes) -> None:
    (ROOT / name).parent.mkdir(parents=True, exist_ok=True)
    (ROOT / name).write_bytes(data)
    print(name)


if __name__ == "__main__":
    main()
