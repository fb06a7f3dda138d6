"""Carries out the Dockerfile's steps in a folder, for machines that have no Docker engine.

The folder stands for the image's root, and a local Python for the base image.
"""

import json
import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path
from typing import Any

from tests.support.server import NOT_INHERITED, ROOT

FOLDERS = re.compile(r"(?<![\w/])/(?=src\b|opt/|data\b)")
AS_ROOT = os.geteuid() == 0


def instructions() -> list[tuple[str, str]]:
    text = re.sub(r"(?m)^#.*\n", "", (ROOT / "Dockerfile").read_text()).replace("\\\n", "")
    return re.findall(r"(?m)^(\w+) (.*)", text)


def copy_context(target: Path) -> None:
    """.dockerignore excludes everything, names the exceptions, and then excludes from those."""
    rules = re.findall(r"(?m)^[^#\n].*", (ROOT / ".dockerignore").read_text())
    assert rules[0] == "*"
    ignore = shutil.ignore_patterns(*(rule[3:] for rule in rules if rule.startswith("**/")))
    for name in (rule[1:] for rule in rules if rule.startswith("!")):
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, target / name, ignore=ignore)
        else:
            shutil.copy(ROOT / name, target)


class Image:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.settings: dict[str, str] = {}
        for name, text in instructions():
            text = FOLDERS.sub(f"{root}/", text)
            if not AS_ROOT:
                text = text.replace("-o 10001 -g 10001", "")
            self._carry_out(name, text)

    def _carry_out(self, name: str, text: str) -> None:
        match name, shlex.split(text):
            case "FROM", [base, *_]:
                self._begin_stage(re.findall(r"^python:([\d.]+)-", base)[0])
            case "WORKDIR", [folder]:
                self.folder = Path(folder)
                self.folder.mkdir(exist_ok=True)
            case "COPY", [".", "."]:
                copy_context(self.folder)
            case "COPY", ["--from=build", source, target]:
                shutil.move(self.root / "earlier" / Path(source).relative_to(self.root), target)
            case "RUN", _:
                # pip may need this machine's own settings to reach its index.
                kept = {k: v for k, v in os.environ.items() if not k.startswith(NOT_INHERITED)}
                environment = kept | self.environment
                subprocess.run(["sh", "-c", text], cwd=self.folder, env=environment, check=True)
            case "ENV", pairs:
                for key, value in (pair.split("=", 1) for pair in pairs):
                    self.environment[key] = value.replace("$PATH", self.environment["PATH"])
            case "USER" | "VOLUME" | "EXPOSE" | "HEALTHCHECK" | "ENTRYPOINT" | "CMD", _:
                self.settings[name] = text
            case _:
                raise NotImplementedError(f"{name} {text}")

    def _begin_stage(self, version: str) -> None:
        python = shutil.which(f"python{version}")
        assert python, f"The image uses python{version}: put one on PATH that every user may run."
        if built := list(self.root.iterdir()):
            (self.root / "earlier").mkdir()
            for each in built:
                each.rename(self.root / "earlier" / each.name)
        (self.root / "opt").mkdir()
        self.folder = self.root
        self.environment = {"PATH": f"{Path(python).resolve().parent}:/usr/bin:/bin"}

    def start(self, command: list[str], environment: dict[str, str]) -> subprocess.Popen[str]:
        user, group = map(int, self.settings["USER"].split(":"))
        who: dict[str, Any] = {"user": user, "group": group, "extra_groups": []} if AS_ROOT else {}
        return subprocess.Popen(
            command,
            cwd=self.folder,
            env={"HOME": "/"} | self.environment | environment,
            stdout=subprocess.PIPE,
            text=True,
            **who,
        )

    def run(self, arguments: list[str], environment: dict[str, str]) -> subprocess.Popen[str]:
        return self.start([*json.loads(self.settings["ENTRYPOINT"]), *arguments], environment)

    def is_healthy(self, port: int) -> bool:
        command = self.settings["HEALTHCHECK"].partition("CMD ")[2].replace("8000", str(port))
        with self.start(json.loads(command), {}) as check:
            return check.wait(30) == 0
