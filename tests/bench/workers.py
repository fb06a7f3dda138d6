"""The café of `live.py` on PostgreSQL, with several workers and at several rates."""

import argparse
import asyncio
import os
import time
from copy import deepcopy
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import psycopg

from config.server.running import allow_many_connections
from tests.support import databases
from tests.support.server import Server

from . import live, processes
from .__main__ import generate, say
from .tables import Table

GOAL_RATE, GOAL_SECONDS, GOAL_CORES = 50, 0.1, 4
WARM_UP_RATE, WARM_UP_SECONDS = 10, 5
SAMPLE_EVERY_SECONDS = 0.05


class Run(NamedTuple):
    workers: int
    offered: int
    served: float
    median: float
    p95: float
    site_cpu: float  # These three are seconds per move.
    database_cpu: float
    client_cpu: float
    busiest: float  # one worker's share of the site's processor time
    locked: float  # seconds per move for which its group's lock is held
    lost: int

    @property
    def cpu(self) -> float:
        return self.site_cpu + self.database_cpu


def copy_database(source: Path, target: Path) -> None:
    old, new = (urlsplit(databases.url_for(data)).path[1:] for data in (source, target))
    with psycopg.connect(databases.URL, autocommit=True) as connection:
        connection.execute(f"DROP DATABASE {new}")
        connection.execute(f"CREATE DATABASE {new} TEMPLATE {old}")
        connection.execute("CHECKPOINT")
    with psycopg.connect(databases.url_for(target), autocommit=True) as connection:
        connection.execute("VACUUM ANALYZE")  # A site that has been up for a minute has had one.


async def sample_locks(connection: psycopg.AsyncConnection[Any], counts: list[int]) -> None:
    while True:
        held = await connection.execute(
            "SELECT FROM pg_locks WHERE locktype = 'advisory' AND granted"
        )
        counts.append(held.rowcount)
        await asyncio.sleep(SAMPLE_EVERY_SECONDS)


async def play(server: Server, tables: list[Table], workers: int, rate: int, seconds: int) -> Run:
    async with await psycopg.AsyncConnection.connect(databases.URL, autocommit=True) as sampling:
        sampler, locks = sampling.info.backend_pid, []
        roots = server.process.pid, processes.parent_of(sampler), sampler
        before = [processes.cpu_seconds(root) for root in roots]
        began, own, moves = time.perf_counter(), time.process_time(), rate * seconds
        counting = asyncio.create_task(sample_locks(sampling, locks))
        delays = await live.play(tables, rate, seconds)
        counting.cancel()
        await asyncio.wait([counting])
        took, own = time.perf_counter() - began, time.process_time() - own
        site, database, samples = map(processes.cpu_seconds_since, before, roots)
    return Run(
        workers,
        rate,
        moves / took,
        median(delays),
        live.p95(delays),
        sum(site) / moves,
        (sum(database) - sum(samples)) / moves,
        own / moves,
        max(site) / sum(site),
        mean(locks) * took / moves,
        live.lost_moves(server, tables),
    )


async def measure(
    data: Path, described: list[dict[str, Any]], key: str, workers: int, options: argparse.Namespace
) -> list[Run]:
    with Server(data, "--workers", workers, from_scratch=True, TABLETALLY_SECRET_KEY=key) as server:
        tables = [Table(server.port, **each) for each in deepcopy(described)]
        for table in tables:
            await table.connect()
        await live.play(tables, WARM_UP_RATE, WARM_UP_SECONDS)
        runs = []
        for rate in options.rates:
            runs.append(await play(server, tables, workers, rate, options.seconds))
            print_row(runs[-1])
        for table in tables:
            table.close()
    assert not server.log.read_text(), server.log.read_text()
    return runs


def print_heading() -> None:
    print(f"{'':8}{'moves a second':>18}{'delay, ms':>16}{'processor ms a move':>28}{'busiest':>9}")
    print(
        f"{'workers':8}{'offered':>10}{'served':>8}{'median':>9}{'p95':>7}"
        f"{'site':>10}{'database':>10}{'client':>8}{'worker':>9}{'lock, ms':>10}{'lost':>6}"
    )


def print_row(run: Run) -> None:
    print(
        f"{run.workers:<8}{run.offered:10}{run.served:8.1f}"
        f"{1000 * run.median:9.0f}{1000 * run.p95:7.0f}{1000 * run.site_cpu:10.1f}"
        f"{1000 * run.database_cpu:10.1f}{1000 * run.client_cpu:8.1f}"
        f"{run.busiest:9.0%}{1000 * run.locked:10.0f}{run.lost:6}",
        flush=True,
    )


def print_estimate(runs: list[Run]) -> None:
    """docs/performance.md explains the formulas."""
    cores = min(len(os.sched_getaffinity(0)), GOAL_CORES)
    most = max(run.workers for run in runs)
    # A server that falls behind answers several moves with one fetch, and would look cheaper.
    cpu = min((run for run in runs if run.workers == most), key=lambda run: run.offered).cpu
    print(f"\nA move costs {1000 * cpu:.1f} ms of processor time with {most} workers.")
    print(
        f"Estimate: {GOAL_CORES} cores carry at most {GOAL_CORES / cpu:.0f} moves a second, "
        f"and {GOAL_RATE} keep them {GOAL_RATE * cpu / GOAL_CORES:.0%} busy."
    )
    for run in runs:
        if (run.workers, run.offered * GOAL_CORES) == (cores, GOAL_RATE * cores):
            kind = "Measured" if cores == GOAL_CORES else f"Estimate, from {cores} workers"
            print(
                f"{kind}: at {GOAL_RATE} a second, 95 % arrive within {run.p95:.3f} s "
                f"(goal ≤ {GOAL_SECONDS}){'  MISSED' if run.p95 > GOAL_SECONDS else ''}"
            )


def main() -> None:
    parser = argparse.ArgumentParser("scripts/bench --postgresql")
    parser.add_argument("--workers", type=int, nargs="+", default=[1, 2, 4])
    parser.add_argument("--rates", type=int, nargs="+", default=[10, 25, GOAL_RATE])
    parser.add_argument("--seconds", type=int, default=20, help="of play at each rate")
    options = parser.parse_args()
    allow_many_connections()
    with TemporaryDirectory() as folder:
        say("Generating data ...")
        cafe, runs = Path(folder, "cafe"), []
        described = generate(cafe, "cafe", live.TABLES)["pictomania"]
        key = (cafe / "secret-key").read_text()
        print_heading()
        for workers in options.workers:
            copy_database(cafe, data := Path(folder, f"workers-{workers}"))
            runs += asyncio.run(measure(data, described, key, workers, options))
    print_estimate(runs)


if __name__ == "__main__":
    main()
