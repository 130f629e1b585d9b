"""The baseline of live_table.py: a FastAPI endpoint that commits one row and broadcasts it."""

import sqlite3
import sys

import uvicorn
from fastapi import FastAPI, WebSocket
from pydantic import BaseModel
from starlette.concurrency import run_in_threadpool

from inglenook.hosting.launcher import listen

app, screens = FastAPI(), set()
database = sqlite3.connect(sys.argv[1], check_same_thread=False, isolation_level=None)
database.executescript(
    "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE log (id, command)"
)


class Sent(BaseModel):
    id: str
    command: dict


@app.post("/commands")
async def act(sent: Sent):
    row = sent.id, sent.model_dump_json()
    await run_in_threadpool(database.execute, "INSERT INTO log VALUES (?, ?)", row)
    for screen in screens:
        await screen.send_text(row[1])


@app.websocket("/socket")
async def watch(socket: WebSocket):
    await socket.accept()
    screens.add(socket)
    await socket.send_text("{}")
    async for _ in socket.iter_text():
        await socket.send_text("{}")


listener = listen(0, shared=False)
print(listener.getsockname()[1], flush=True)
uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])
