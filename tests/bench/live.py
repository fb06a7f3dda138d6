"""A café: 100 tables of six connected phones, on one worker."""

import asyncio
import re
import time
from collections import Counter
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import quantiles

from tests.support.databases import query

from .tables import Table

TABLES = 100
RATE, SECONDS = 10, 25


def p95(delays):
    return quantiles(delays, n=20)[-1]


def memory_mb(server):
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.search(r"VmRSS:\s+(\d+)", status)[1]) / 1024


async def drain(tables):
    await asyncio.sleep(0.3)
    async with asyncio.timeout(120):
        while any(phone.awaited for table in tables for phone in table.phones):
            await asyncio.sleep(0.1)
    return [table.delays.pop() for table in tables for _ in range(len(table.delays))]


async def play(tables, rate, seconds):
    """Taps come at random moments, as they do in a room."""
    chance, due, moves = Random(rate), time.perf_counter(), []
    for table in cycle(chance.sample(tables, len(tables))):
        if len(moves) == rate * seconds:
            break
        due += chance.expovariate(rate)
        await asyncio.sleep(due - time.perf_counter())
        moves.append(asyncio.create_task(table.move(due)))
    await asyncio.gather(*moves)
    return await drain(tables)


def lost_moves(server, tables):
    stored = Counter(key for (key,) in query(server.data, "SELECT key FROM games_move"))
    return sum(stored[key] != 1 for table in tables for key in table.acknowledged)


async def measure(server, facts):
    found, rooms = {}, {}
    for name, described in facts.items():
        tables = rooms[name] = [Table(server.port, **each) for each in described]
        for table in tables:
            await table.connect()
        await drain(tables)
        if name == "drawing":
            await asyncio.gather(*(tables[0].draw(seat, 8) for seat in range(6)))
            found["stroke_p95"] = p95(await drain(tables))
        else:
            found["live_p95"] = p95(await play(tables, RATE, SECONDS))
            found["live_rss_mb"] = memory_mb(server)
        for table in tables:
            table.close()
    return found | {"lost_moves": sum(lost_moves(server, tables) for tables in rooms.values())}
