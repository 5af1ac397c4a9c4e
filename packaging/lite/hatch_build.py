"""Derives titlegen-lite from the full distribution, so that the two can't drift apart."""

import tomllib
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from hatchling.metadata.plugin.interface import MetadataHookInterface
from packaging.requirements import Requirement

_HERE = Path(__file__).resolve().parent
_IN_SDIST = "repository"
_REPOSITORY = _HERE / _IN_SDIST if (_HERE / _IN_SDIST).is_dir() else _HERE.parents[1]
_FULL = tomllib.loads((_REPOSITORY / "pyproject.toml").read_text("utf-8"))


class Metadata(MetadataHookInterface):
    def update(self, metadata: dict[str, Any]) -> None:
        full = _FULL["project"]
        metadata |= {key: full[key] for key in ("license", "requires-python", "scripts", "version")}
        metadata["optional-dependencies"] = {"t5": full["optional-dependencies"]["t5"]}
        metadata["dependencies"] = [
            line
            for line in full["dependencies"]
            if Requirement(line).name not in self.config["left-out"]
        ]


class Files(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        wheel = _FULL["tool"]["hatch"]["build"]["targets"]["wheel"]
        places = {package: package for package in wheel["packages"]} | wheel["force-include"]
        if self.target_name == "sdist":
            places = {
                path: f"{_IN_SDIST}/{path}" for path in (*places, "pyproject.toml", "LICENSE")
            }
        else:
            build_data["extra_metadata"][str(_REPOSITORY / "LICENSE")] = "LICENSE"
        build_data["force_include"] |= {str(_REPOSITORY / path): to for path, to in places.items()}
