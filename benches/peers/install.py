"""Installs each peer from PyPI into a virtual environment of its own."""

import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

from ..measure.cost import measure

VERSIONS = {
    "bapctools": "2026.10.0",
    "problemtools": "1.20260907",
    "rbx-cp": "2.3.3",
    "p2d": "0.4.0",
}


@dataclass(frozen=True)
class Packages:
    folder: Path

    def home(self, package: str) -> Path:
        home, version = self.folder / package, VERSIONS[package]
        record = f"lib/*/site-packages/{package.replace('-', '_')}-{version}.dist-info"
        if not any(home.glob(record)):
            print(f"installing {package} {version}", file=sys.stderr)
            self.folder.mkdir(parents=True, exist_ok=True)
            measure([sys.executable, "-m", "venv", home], self.folder)
            measure([home / "bin/pip", "install", f"{package}=={version}"], self.folder)
        return home

    def file(self, package: str, path: str) -> Path:
        return next(self.home(package).glob(f"lib/*/site-packages/{path}"))

    def copy_testlib(self, folder: Path) -> None:
        """This edition's OK_EXIT_CODE is 42, as Kattis packages need."""
        shutil.copy(self.file("p2d", "p2d/testlib/testlib.h"), folder)
