"""Corrections that reach far back in a long history, while a table of another group plays."""

import asyncio
import re
from pathlib import Path

from .http import Connection
from .tables import Table

NIGHTS = "/admin/games/night/?o=1"  # the oldest hundred


def peak_mb(process):
    """Unlike `ru_maxrss`, this does not start at the size of the parent. 0 once it has ended."""
    found = re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{process.pid}/status").read_text())
    return int(found[1]) / 1024 if found else 0


async def steps(host, facts):
    """Each one's address and form. The last one deletes the group."""
    players, games, group = facts["players"], facts["games"], f"/admin/players/group/{facts['pk']}"
    nights = re.findall(r'name="_selected_action" value="(\d+)"', (await host.get(NIGHTS)).text)
    selected = [("action", "delete_selected"), ("post", "yes")]
    return {
        "redating the oldest night": (f"{facts['oldest_night']}edit/", {"date": facts["today"]}),
        "merging two players": (f"/players/{facts['duplicate']}/merge/", {"into": players[0]}),
        "merging two games": (f"/shelf/{games[1]}/edit/", {"into": games[0]}),
        "erasing a player's name": (f"/players/{players[1]}/merge/", {"anonymise": ""}),
        "deleting 100 nights": (NIGHTS, selected + [("_selected_action", pk) for pk in nights]),
        "deleting the group": (f"{group}/delete/", {"post": "yes"}),
    }


async def measure(server, facts):
    """By correction: how long it took, and the longest that a move waited meanwhile."""
    host, found = Connection(server.port, facts["cookie"]), {}
    question = await host.get(f"/admin/players/group/{facts['pk']}/delete/")
    tables = [Table(server.port, **each) for each in facts["neighbours"]]
    for table, (name, request) in zip(tables, (await steps(host, facts)).items(), strict=True):
        for phone in table.phones:
            await phone.fetch()
        correcting, waits = asyncio.create_task(host.post(*request)), []
        while not correcting.done():
            waits.append((await table.move())[1].seconds)
            await asyncio.sleep(0.1)
        assert correcting.result().status == 302, name
        found[name] = (correcting.result().seconds, max(waits))
        table.close()
    peak = peak_mb(server.process)
    return {"corrections": found, "question": question.seconds, "corrected_mb": peak}
