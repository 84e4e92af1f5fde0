"""Checks exports and adapted documents with the tools that will read them.

Needs `epubcheck` and `pdflatex` on the path for the files of their kind.
"""

import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

import click
from lxml import etree

from readfit.documents.adapt import adapt_document
from readfit.preferences.comfort import Comfort
from readfit.preferences.exports.pnp import write_pnp
from readfit.preferences.importing import STARTERS, starter

PROFILES = {name: starter(name) for name in STARTERS} | {
    "small": {"font_size": Comfort(max=11), "font_face": Comfort(use="georgia")},
    "everything": starter("dyslexia")
    | starter("low-vision")
    | starter("light-sensitivity")
    | {"font_weight": Comfort(600), "paragraph_spacing": Comfort(1.5)}
    | {"font_face": Comfort(use="arial"), "code_face": Comfort(use="menlo")},
}


@click.command()
@click.argument("pnp_schema", type=click.Path(exists=True))
@click.argument("documents", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option("--profile", "names", multiple=True, type=click.Choice(list(PROFILES)))
def main(pnp_schema: str, documents: tuple[Path, ...], names: tuple[str, ...]) -> None:
    """Validate each profile's PNP, and adapt each EPUB or LaTeX document with each profile."""
    schema = etree.XMLSchema(file=pnp_schema)
    valid = sum(schema.validate(etree.fromstring(write_pnp(p))) for p in PROFILES.values())
    click.echo(f"PNP: {valid} of {len(PROFILES)} valid.\n")
    click.echo("| Document | Errors before | Errors after, for each profile |\n|---|--:|---|")
    for document in documents:
        before, *after = _errors(document, names or tuple(PROFILES))
        click.echo(f"| {document.name} | {before} | {', '.join(map(str, after))} |")


def _errors(document: Path, names: tuple[str, ...]) -> Iterator[int]:
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(shutil.copy(document, Path(scratch, f"copy{document.suffix}")))
        yield _check(copy)
        for name in names:
            adapt_document(document, copy, PROFILES[name], Path(scratch))
            yield _check(copy)


def _check(path: Path) -> int:
    if path.suffix == ".epub":
        command = [
            "java",
            "-XX:TieredStopAtLevel=1",
            "-jar",
            shutil.which("epubcheck") or "epubcheck",
        ]
    else:
        command = ["pdflatex", "-interaction=nonstopmode"]
    result = subprocess.run(
        [*command, path.name], cwd=path.parent, capture_output=True, check=False
    )
    errors = re.findall(rb"(?m)^(?:!|ERROR|FATAL)", result.stdout + b"\n" + result.stderr)
    return len(errors) or result.returncode


if __name__ == "__main__":
    main()
