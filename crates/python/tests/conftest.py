import json
import os
import subprocess
from pathlib import Path

import pytest

import tiltyard

ROOT = Path(__file__).parents[3]


@pytest.fixture(autouse=True)
def at_the_top(monkeypatch):
    monkeypatch.chdir(ROOT)


@pytest.fixture
def game(at_the_top):
    return tiltyard.load("setups/lanternfen")


@pytest.fixture
def command():
    def run(line):
        binary = os.environ.get("TILTYARD", ROOT / "target/debug/tiltyard")
        ran = subprocess.run([binary, *line.split()], capture_output=True, text=True)
        assert ran.returncode in (0, 1), ran.stderr
        return json.loads(ran.stdout) if "--format json" in line else ran

    return run
