#!/usr/bin/env python3
"""Run a tiltyard study as shards on a Ray cluster, and merge them.

    spread.py --shards 8 --dir shards -- sweep setups/lanternfen --vary ...

Run the same command again to resume. Workers need the binary, the setup and the working folder
at the same paths as here. The exit code is that of `tiltyard merge` or of a failed shard, 2 for
bad usage, or 3 if the cluster cannot be reached or a shard runs out of retries.
"""

import argparse
import json
import logging
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from unittest.mock import patch

BAD_USAGE = 2
CLUSTER_FAILED = 3
INTERRUPTED = 130


class SpreadError(Exception):
    """Ends the run with a message and an exit code."""

    def __init__(self, message: str, code: int = BAD_USAGE) -> None:
        super().__init__(message)
        self.code = code


@dataclass(frozen=True)
class Job:
    binary: str
    arguments: list[str]
    shards: int
    threads: int
    retries: int
    folder: Path
    cwd: Path

    def path(self, shard: int) -> Path:
        return self.folder / f"shard-{shard}.json"


@dataclass(frozen=True)
class Attempt:
    """One run of a shard. `code` is None if the process or its worker was killed."""

    code: int | None
    message: str
    data: bytes = b""


def say(message: str) -> None:
    print(f"spread: {message}", file=sys.stderr)


def run_shard(job: Job, shard: int) -> Attempt:
    """The Ray task. Failures are returned, so that the driver decides what to retry."""
    try:
        with tempfile.TemporaryDirectory(prefix="tiltyard-") as scratch:
            out = Path(scratch, "shard.json")
            command = [job.binary, *job.arguments, "--threads", str(job.threads)]
            command += ["--shard", f"{shard}/{job.shards}", "--out", str(out)]
            done = subprocess.run(
                command, cwd=job.cwd, stdin=subprocess.DEVNULL, capture_output=True, check=False
            )
            code = done.returncode
            # A wrapper script reports its child's signal as 128 + N.
            if code < 0 or code > 128:
                return Attempt(None, f"killed by signal {abs(code) % 128}")
            stderr = done.stderr.decode(errors="replace").rstrip()
            return Attempt(code, stderr, out.read_bytes() if code == 0 else b"")
    except OSError as error:
        return Attempt(BAD_USAGE, f"on the worker: {error}")


def is_finished(job: Job, path: Path) -> bool:
    """Whether `path` holds its shard of `job`. Raises if it holds any other JSON."""
    try:
        found = json.loads(path.read_bytes())
    except (FileNotFoundError, ValueError):
        return False
    match found:
        case {"shard": int(shard), "of": job.shards, "arguments": job.arguments}:
            if path == job.path(shard):
                return True
    raise SpreadError(f"{path} is from another job; remove it or choose another --dir")


def save(job: Job, shard: int, data: bytes) -> None:
    path = job.path(shard)
    # Another driver may have written here since the run began.
    if is_finished(job, path):
        return
    with tempfile.TemporaryDirectory(prefix=".partial-", dir=job.folder) as scratch:
        partial = Path(scratch, path.name)
        with partial.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)


@contextmanager
def cluster(address: str | None) -> Iterator[None]:
    """Join the Ray cluster at `address`, or start a private one."""
    os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
    if address is None:
        # Selects loopback, on Linux too. Ray reads it on import, hence the late imports.
        os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"
    import ray

    try:
        # Even with the dashboard and usage statistics off, Ray starts an API server that queries
        # cloud metadata addresses. No option turns it off, and tasks do not need it.
        with patch("ray._private.node.Node.start_api_server"):
            ray.init(address or "local", include_dashboard=False, logging_level=logging.WARNING)
    except (ConnectionError, ValueError) as error:
        raise SpreadError(f"cannot connect to Ray: {error}", CLUSTER_FAILED) from error
    try:
        yield
    finally:
        ray.shutdown()


def run_shards(job: Job, shards: list[int], *, local: bool) -> None:
    """Run `shards` on the connected cluster, saving each as it arrives."""
    import ray
    from ray.exceptions import RayError, RayTaskError

    # Ray would wait for ever for a larger node, which only a real cluster can gain.
    if local and job.threads > (cpus := ray.cluster_resources()["CPU"]):
        raise SpreadError(f"--threads is {job.threads}, but there are only {cpus:g} CPUs")

    task = ray.remote(run_shard).options(num_cpus=job.threads, max_retries=0)
    pending = {task.remote(job, shard): (shard, 0) for shard in shards}
    while pending:
        [ready], _ = ray.wait(list(pending))
        shard, retries = pending.pop(ready)
        name = f"shard {shard}/{job.shards}"
        try:
            attempt = ray.get(ready)
        except RayTaskError:
            raise
        except RayError as error:
            attempt = Attempt(None, f"lost its worker ({type(error).__name__})")

        if attempt.code == 0:
            save(job, shard, attempt.data)
            say(f"{name} done, {len(pending)} left")
        elif attempt.code is not None:
            raise SpreadError(f"{name} exited {attempt.code}\n{attempt.message}", attempt.code)
        elif retries < job.retries:
            say(f"{name} {attempt.message}; retry {retries + 1} of {job.retries}")
            pending[task.remote(job, shard)] = (shard, retries + 1)
        else:
            raise SpreadError(f"{name} {attempt.message}; no retries left", CLUSTER_FAILED)


def spread(job: Job, address: str | None, merge_options: list[str]) -> int:
    """Run the shards that are missing, merge, and return the merge's exit code."""
    job.folder.mkdir(parents=True, exist_ok=True)
    finished = {path for path in job.folder.glob("shard-*.json") if is_finished(job, path)}
    shards = range(1, job.shards + 1)
    missing = [shard for shard in shards if job.path(shard) not in finished]
    say(f"{len(missing)} of {job.shards} shards to run")
    if missing:
        # Ray prints some notices to stdout, which belongs to the merge.
        with redirect_stdout(sys.stderr), cluster(address):
            run_shards(job, missing, local=address is None)
    command = [job.binary, "merge", *(str(job.path(shard)) for shard in shards), *merge_options]
    code = subprocess.run(command, check=False).returncode
    return code if code >= 0 else 128 - code


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("--shards", type=int, required=True, metavar="N", help="how many shards to run")
    add("--dir", type=Path, required=True, help="the folder that keeps finished shards")
    add("--address", metavar="ADDR", help="a Ray cluster to join (default: start a local one)")
    add("--bin", default="tiltyard", metavar="PATH", help="the binary (default: tiltyard on PATH)")
    add("--retries", type=int, default=3, metavar="R", help="for each killed shard (default: 3)")
    add("--threads", type=int, default=1, metavar="T", help="for each shard (default: 1)")
    add("--format", metavar="F", help="passed to merge")
    add("--out", action="append", default=[], metavar="F", help="passed to merge; may be repeated")
    add("study", nargs="+", metavar="STUDY", help="the study and its arguments, after --")
    options = parser.parse_args()
    for name, least in [("shards", 1), ("threads", 1), ("retries", 0)]:
        if getattr(options, name) < least:
            parser.error(f"--{name} must be at least {least}")
    for argument in options.study:
        if (flag := argument.partition("=")[0]) in ("--shard", "--out", "--threads"):
            parser.error(f"{flag} cannot follow --, as the driver sets it for each shard")
    return options


def main() -> int:
    options = parse_options()
    binary = shutil.which(options.bin)
    if binary is None:
        say(f"cannot find or run {options.bin}; name the binary with --bin")
        return BAD_USAGE
    job = Job(
        binary=os.path.abspath(binary),
        arguments=options.study,
        shards=options.shards,
        threads=options.threads,
        retries=options.retries,
        folder=options.dir.absolute(),
        cwd=Path.cwd(),
    )
    merge_options = [f"--out={out}" for out in options.out]
    if options.format:
        merge_options.append(f"--format={options.format}")
    try:
        return spread(job, options.address, merge_options)
    except SpreadError as error:
        say(str(error))
        return error.code
    except OSError as error:
        say(str(error))
        return BAD_USAGE
    except KeyboardInterrupt:
        say("interrupted; run the same command to resume")
        return INTERRUPTED


if __name__ == "__main__":
    sys.exit(main())
