"""Where static files are kept."""

from whitenoise.storage import CompressedManifestStaticFilesStorage


class StaticStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Compressed files named by their content, once `serve` has collected them. Until then, the plain files."""

    def stored_name(self, name: str) -> str:
        return str(self.hashed_files.get(name, name))
