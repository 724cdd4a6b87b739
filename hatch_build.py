"""Compiles the catalogues whenever the package is built, so that installing Arpad needs no gettext."""

from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


def compile_catalogues(root: Path) -> None:
    for source in root.glob("tournaments/site/locale/*/LC_MESSAGES/django.po"):
        with source.open("rb") as text, source.with_suffix(".mo").open("wb") as compiled:
            write_mo(compiled, read_po(text, abort_invalid=True))


class CatalogueHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict) -> None:
        # They are written beside their sources, where an editable install finds them too.
        compile_catalogues(Path(self.root))
        build_data["artifacts"].append("*.mo")
