"""Tests of spread.py on a real local Ray. TILTYARD names the binary."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import spread

ROOT = Path(__file__).resolve().parent.parent
TILTYARD = str(ROOT / os.environ.get("TILTYARD", "target/debug/tiltyard"))
MATCHUP = ["--teams", "Wisps,Mudlarks", "--vary", "moves.lurk.power=20,40", "--count", "40"]
SWEEP = ["sweep", "setups/lanternfen", "--ai", "normal", *MATCHUP]

# Logs each shard that starts. A shard's Nth start kills the Nth of its victims instead of running.
WRAPPER = """#!{python}
import os, signal, sys
if "--shard" in sys.argv:
    shard = sys.argv[sys.argv.index("--shard") + 1]
    with open({log!r}) as log:
        earlier = log.read().split().count(shard)
    with open({log!r}, "a") as log:
        log.write(shard + "\\n")
    for victim in {kills!r}.get(shard, [])[earlier:]:
        os.kill(os.getppid() if victim == "worker" else os.getpid(), signal.SIGKILL)
        sys.exit(1)
os.execv({binary!r}, [{binary!r}, *sys.argv[1:]])
"""


class Driver:
    """Runs spread.py on three shards, through the wrapper."""

    def __init__(self, scratch):
        self.folder = scratch / "shards"
        self.log = scratch / "started"
        self.wrapper = scratch / "wrapper"

    def run(self, *options, study=SWEEP, kills=None):
        self.log.write_text("")
        self.wrapper.write_text(
            WRAPPER.format(
                python=sys.executable, log=str(self.log), kills=kills or {}, binary=TILTYARD
            )
        )
        self.wrapper.chmod(0o755)
        command = [sys.executable, spread.__file__, "--shards", "3", "--dir", self.folder]
        command += ["--bin", self.wrapper, "--format", "json", *options, "--", *study]
        return subprocess.run(command, cwd=ROOT, capture_output=True, timeout=120, check=False)

    def started(self):
        return sorted(self.log.read_text().split())

    def files(self):
        return {path.name: path.read_bytes() for path in self.folder.iterdir()}


def output(done):
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout


@pytest.fixture(scope="module")
def unsharded():
    command = [TILTYARD, *SWEEP, "--format", "json"]
    return output(subprocess.run(command, cwd=ROOT, capture_output=True, check=False))


@pytest.fixture(scope="module")
def first_run(tmp_path_factory):
    driver = Driver(tmp_path_factory.mktemp("first"))
    return driver, driver.run()


@pytest.fixture
def driver(tmp_path):
    return Driver(tmp_path)


@pytest.fixture
def finished(driver, first_run):
    """A driver whose folder already holds every shard."""
    shutil.copytree(first_run[0].folder, driver.folder)
    return driver


@pytest.fixture(scope="module")
def address():
    with spread.cluster(None):
        import ray

        yield ray.get_runtime_context().gcs_address


def test_a_sharded_sweep_equals_the_unsharded_one(first_run, unsharded):
    driver, done = first_run
    assert output(done) == unsharded
    assert driver.started() == ["1/3", "2/3", "3/3"]
    assert sorted(driver.files()) == ["shard-1.json", "shard-2.json", "shard-3.json"]


def test_a_killed_worker_and_a_killed_process_are_retried(driver, unsharded):
    done = driver.run(kills={"2/3": ["worker"], "3/3": ["process"]})
    assert output(done) == unsharded
    assert b"shard 2/3 lost its worker (WorkerCrashedError); retry 1" in done.stderr
    assert b"shard 3/3 killed by signal 9; retry 1" in done.stderr
    assert driver.started() == ["1/3", "2/3", "2/3", "3/3", "3/3"]


def test_a_resume_runs_only_missing_and_damaged_shards(finished, unsharded, address):
    (finished.folder / "shard-1.json").unlink()
    (finished.folder / "shard-3.json").write_text('{"shard": 3, "of"')
    assert output(finished.run("--address", address)) == unsharded
    assert finished.started() == ["1/3", "3/3"]


def test_a_finished_job_is_only_merged(finished, unsharded, tmp_path):
    assert output(finished.run("--out", tmp_path / "sweep.csv")) == unsharded
    assert finished.started() == []
    assert (tmp_path / "sweep.csv").read_text()


@pytest.mark.parametrize(
    ("options", "study"), [([], [*SWEEP, "--seed", "2"]), (["--shards", "2"], SWEEP)]
)
def test_shards_of_another_job_are_refused(finished, options, study):
    before = finished.files()
    done = finished.run(*options, study=study)
    assert (done.returncode, done.stdout) == (2, b"")
    assert b"is from another job" in done.stderr
    assert finished.started() == []
    assert finished.files() == before


def test_a_refused_merge_sets_the_exit_code(finished):
    path = finished.folder / "shard-2.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | {"format_version": 999}))
    done = finished.run()
    assert (done.returncode, done.stdout) == (2, b"")
    assert b"another job" not in done.stderr


def test_a_bad_setup_is_not_retried(driver, address):
    study = [*SWEEP, "--set", "moves.lurk.type=nonesuch"]
    direct = subprocess.run([TILTYARD, *study], cwd=ROOT, capture_output=True, check=False)
    done = driver.run("--address", address, "--shards", "1", study=study)
    assert direct.returncode in (1, 2)
    assert (done.returncode, done.stdout) == (direct.returncode, b"")
    assert direct.stderr.strip() in done.stderr
    assert driver.started() == ["1/1"]
    assert driver.files() == {}


def test_retries_run_out(driver, address):
    options = ["--address", address, "--shards", "1", "--retries", "1"]
    done = driver.run(*options, kills={"1/1": ["process"] * 3})
    assert (done.returncode, done.stdout) == (3, b"")
    assert driver.started() == ["1/1", "1/1"]


def test_a_local_ray_is_on_loopback_without_an_api_server(address):
    import ray

    assert address.startswith("127.0.0.1:")
    assert "dashboard" not in ray._private.worker.global_worker.node.all_processes


@pytest.mark.parametrize("extra", [["--threads", "2"], ["--out=a.csv"], ["--shard", "1/2"]])
def test_the_study_cannot_take_the_drivers_flags(driver, extra):
    done = driver.run(study=[*SWEEP, *extra])
    assert done.returncode == 2
    assert b"cannot follow --" in done.stderr
