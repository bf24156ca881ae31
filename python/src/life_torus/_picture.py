"""Pictures that a notebook shows."""

import base64
import os
from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class Picture:
    """A PNG or an animated GIF."""

    data: bytes = field(repr=False)
    format: str

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the picture to a file."""
        Path(path).write_bytes(self.data)

    def _repr_html_(self) -> str:
        source = f"data:image/{self.format};base64,{base64.b64encode(self.data).decode()}"
        return f'<img src="{source}" alt="A board of the Game of Life">'
