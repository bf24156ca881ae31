"""Builds the Go library into the wheel."""

import os
import shutil
import subprocess
import sysconfig
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from hatchling.builders.wheel import WheelBuilderConfig

LIBRARY = "liblife-torus.so"  # the name on every system, since it is loaded by path


class GoLibrary(BuildHookInterface[WheelBuilderConfig]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        repository = Path(self.root).parent
        if shutil.which("go") is None:
            raise RuntimeError("building life_torus needs Go (https://go.dev/dl/) and a C compiler")
        if version == "editable":
            folder = Path(self.root, "src", "life_torus")
        else:
            self.scratch = tempfile.TemporaryDirectory()
            folder = Path(self.scratch.name)
            build_data["force_include"][str(folder / LIBRARY)] = f"life_torus/{LIBRARY}"
        flags = ["-trimpath", "-ldflags=-s -w", "-tags=cshared", "-buildmode=c-shared"]
        subprocess.run(
            ["go", "build", *flags, "-o", folder / LIBRARY, "./cmd/liblife-torus"],
            cwd=repository,
            env={**os.environ, "CGO_ENABLED": "1"},
            check=True,
        )
        build_data["extra_metadata"][str(repository / "LICENSE")] = "LICENSE"
        # It uses no Python API, so one wheel serves every Python on the platform.
        platform = sysconfig.get_platform().replace("-", "_").replace(".", "_")
        build_data["pure_python"] = False
        build_data["tag"] = f"py3-none-{platform}"
