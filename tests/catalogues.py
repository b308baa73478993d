"""Collects the messages in the source with Babel, and brings a language's catalogue up to date.

python -m tests.catalogues zh_Hans
"""

import sys
from pathlib import Path

from babel.messages import Catalog, extract, pofile

from fitcore import __version__
from fitcore.text.translation import CATALOGUES

ROOT = Path(__file__).parents[1]
KEYWORDS = {"tr": None, "tr_later": None, "tr_n": (1, 2), "tr_in": ((1, "c"), 2)}
METHODS = [("**.py", "python"), ("**.js", "javascript"), ("**/templates/*.html", "jinja2")]
OPTIONS = {"**.js": {"parse_template_string": "true", "jsx": ""}, "**.html": {"silent": "false"}}


def extracted(code=None, root=ROOT):
    """A catalogue of every message in the source, with no translations."""
    catalogue = Catalog(
        code, header_comment="#", project="Fit Explorer", version=__version__, fuzzy=False
    )
    catalogue.msgid_bugs_address = catalogue.last_translator = catalogue.language_team = "none"
    catalogue.revision_date = catalogue.creation_date
    for package in "fitcore", "pages":
        found = extract.extract_from_dir(root / package, METHODS, OPTIONS, KEYWORDS)
        for file, _, text, _, context in found:
            place = (f"{package}/{Path(file).as_posix()}", None)
            catalogue.add(text, locations=[place], context=context)
    return catalogue


def write(catalogue, path):
    with path.open("wb") as file:
        pofile.write_po(file, catalogue, width=0, ignore_obsolete=True, include_lineno=False)


def update(code):
    """Add the new messages, untranslated, and drop those that the source no longer has."""
    path, catalogue = CATALOGUES / f"{code}.po", extracted(code)
    if path.exists():
        with path.open("rb") as file:
            template, catalogue = catalogue, pofile.read_po(file)
        catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
    write(catalogue, path)


if __name__ == "__main__":
    update(sys.argv[1])
