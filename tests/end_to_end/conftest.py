"""Runs the built gridsan as a user would. GRIDSAN names the executable; the default is build/bin/gridsan."""

import json
import os
import shlex
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
EXECUTABLE = Path(os.environ.get("GRIDSAN", ROOT / "build/bin/gridsan")).resolve()


@dataclass
class Outcome:
    status: int
    stdout: str
    stderr: str
    report: dict | None  # The JSON report, if one was written.

    @property
    def findings(self):
        return self.report["findings"]

    def kinds(self, severity="error"):
        return sorted(finding["kind"] for finding in self.findings if finding["severity"] == severity)


class Gridsan:
    """Every command runs in `folder`, which is the test's own."""

    executable = EXECUTABLE

    def __init__(self, folder):
        self.folder = folder
        self.report_path = folder / "report.json"

    def write(self, name, contents):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents if isinstance(contents, bytes) else contents.encode())
        return path

    def start(self, *words, env=None, **options):
        words = [str(word) for word in words]
        if words[:1] in (["run"], ["launch"]):
            words[1:1] = ["--json", str(self.report_path)]
        self.report_path.unlink(missing_ok=True)
        streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        return subprocess.Popen(
            [self.executable, *words], cwd=self.folder, text=True, errors="replace",
            env={**os.environ, **(env or {})}, **{**streams, **options},
        )

    def finish(self, process, timeout=600):
        try:
            stdout, stderr = process.communicate(timeout=timeout)
        finally:
            process.kill()
        print(stdout, stderr, sep="\n")  # pytest shows it if the test fails.
        report = json.loads(self.report_path.read_text()) if self.report_path.exists() else None
        return Outcome(process.returncode, stdout, stderr, report)

    def __call__(self, *words, **options):
        """gridsan("run", "--", "/usr/bin/python3", script)"""
        return self.finish(self.start(*words, **options))

    def line(self, command, **options):
        """gridsan.line("launch k.cl --threads 4"), split as a shell would."""
        return self(*shlex.split(command.removeprefix("gridsan ")), **options)


@pytest.fixture
def gridsan(tmp_path):
    return Gridsan(tmp_path)


@pytest.fixture(scope="session")
def gdb():
    """Skips the test where no debugger can run."""
    if not shutil.which("gdb"):
        pytest.skip("gdb is not installed")
    trial = subprocess.run(shlex.split("gdb -nx -batch -ex run true"), capture_output=True, text=True)
    if "exited normally" not in trial.stdout:
        pytest.skip(f"gdb cannot trace a process here: {trial.stderr.strip()}")
