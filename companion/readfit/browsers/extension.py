"""Writes a copy of the extension for one browser, from the source that both share."""

import base64
import json
import shutil
from collections import defaultdict
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any, Literal

from readfit.access import DAY, AccessStore
from readfit.bundled import EXTENSION
from readfit.errors import ReadfitError
from readfit.fonts import bundled_fonts

Flavour = Literal["chrome", "firefox"]

FIREFOX_ID = "readfit@readfit.invalid"
CHROME_SHORTCUTS = 4  # Chrome refuses a manifest that suggests more
INVITATION = "invitation.json"


@dataclass(frozen=True)
class Copy:
    folder: Path

    @property
    def slot(self) -> str:
        """Names this copy's invitation, so that writing the copy again withdraws the old one."""
        return str(self.folder.resolve())

    @property
    def xpi(self) -> Path:
        return self.folder.with_name(f"{self.folder.name}.xpi")


def copy_folder(home: Path, flavour: Flavour) -> Path:
    """Where `readfit start` keeps its copy. Chrome derives the extension's identity from it."""
    return home / "browsers" / f"readfit-for-{flavour}"


def manifest(flavour: Flavour) -> dict[str, Any]:
    source: dict[str, Any] = json.loads((EXTENSION / "manifest.json").read_bytes())
    source["version"] = version("readfit")
    if flavour == "chrome":
        for command in list(source["commands"].values())[CHROME_SHORTCUTS:]:
            command.pop("suggested_key", None)
        return source
    del source["minimum_chrome_version"]
    source["background"] = {"scripts": [source["background"]["service_worker"]], "type": "module"}
    source["browser_specific_settings"] = {
        "gecko": {
            "id": FIREFOX_ID,
            "strict_min_version": "142.0",
            # Mozilla counts handing data to a program on the same computer as collecting it.
            "data_collection_permissions": {"required": ["browsingActivity", "websiteActivity"]},
        }
    }
    return source


def write_extension(flavour: Flavour, folder: Path, access: AccessStore, port: int) -> Copy:
    """Write the extension, with its fonts and a single-use secret that lets it connect."""
    if folder.is_dir() and any(folder.iterdir()) and not (folder / INVITATION).is_file():
        raise ReadfitError(f"{folder} holds other files. Choose an empty or a new folder.")
    copy = Copy(folder)
    folder.mkdir(parents=True, exist_ok=True)
    invitation = folder / INVITATION
    invitation.touch(mode=0o600)
    secret = access.invite("pair", 30 * DAY, copy.slot)
    invitation.write_text(json.dumps({"port": port, "secret": secret}))
    shutil.copytree(
        EXTENSION,
        folder,
        ignore=shutil.ignore_patterns("*.d.ts"),
        copy_function=shutil.copyfile,
        dirs_exist_ok=True,
    )
    (folder / "manifest.json").write_text(json.dumps(manifest(flavour), indent=2))
    _write_fonts(folder / "fonts")
    return copy


def write_own_copies(home: Path, port: int) -> None:
    """Bring the copies in the data folder up to date, and pack the one that Firefox installs."""
    access = AccessStore(home)
    write_extension("chrome", copy_folder(home, "chrome"), access, port)
    copy = write_extension("firefox", copy_folder(home, "firefox"), access, port)
    Path(shutil.make_archive(str(copy.folder), "zip", copy.folder)).replace(copy.xpi)


def _write_fonts(folder: Path) -> None:
    """One file a family, in the form in which the API serves the reader's own fonts."""
    folder.mkdir(exist_ok=True)
    families = defaultdict(list)
    for font in bundled_fonts():
        data = base64.b64encode(font.path.read_bytes()).decode()
        families[font.family].append({"weight": font.weight, "style": font.style, "data": data})
        shutil.copyfile(font.path.parents[1] / "LICENSE", folder / f"{font.family}.txt")
    for family, files in families.items():
        (folder / f"{family}.json").write_text(json.dumps(files))
    (folder / "index.json").write_text(json.dumps(list(families)))
