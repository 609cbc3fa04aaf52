"""Cards drawn from a template that is written for one test."""

from dicepress.decks.assets import locate
from dicepress.decks.printing import loader_for
from dicepress.decks.render import DeckRequest, deck_pieces
from dicepress.decks.sizes import parse_size
from support.pdfs import pdf_of_drawing
from support.projects import default_project, write_files
from support.sheets import loader_in


def svg(body, size='width="60mm" height="80mm" viewBox="0 0 60 80"'):
    spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    return f'<svg {spaces} {size} font-size="4" font-family="body">\n{body}\n</svg>'


def new_loader():
    """It has warned of nothing yet."""
    return loader_for(default_project())


def pieces_of(folder, design, table, files=None, size=None, cairo=False):
    loader = new_loader()
    write_files(folder, {"deck.csv": table, "card.svg": design, **(files or {})})
    deck, home = (locate(folder / name, loader.files) for name in ("deck.csv", "card.svg"))
    request = DeckRequest(deck, template=home, size=size and parse_size(size), cairo=cairo)
    return deck_pieces(loader, request, request.read())


def drawn_cards(folder, *arguments, **options):
    """Each card's front, alone in a PDF."""
    pieces = pieces_of(folder, *arguments, **options)
    return [pdf_of_drawing(piece.front, loader_in()) for piece in pieces]
