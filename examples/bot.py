#!/usr/bin/env python3
"""Joins a room and races on a 3 by 3 board, again and again. Usage: bot.py HOST PORT ROOM"""

import json
import socket
import sys


def solve(tiles: tuple[int, ...], cols: int) -> list[int]:
    """The tiles to move, by breadth-first search: fine for nine cells, hopeless for sixteen."""
    goal, paths, queue = (*range(1, len(tiles)), 0), {tiles: []}, [tiles]
    for board in queue:
        if board == goal:
            break
        gap = board.index(0)
        for cell, tile in enumerate(board):
            if abs(cell // cols - gap // cols) + abs(cell % cols - gap % cols) == 1:
                moved = tuple({0: tile, tile: 0}.get(other, other) for other in board)
                if moved not in paths:
                    paths[moved] = paths[board] + [tile]
                    queue.append(moved)
    return paths[goal]


def send(kind: str, **fields: object) -> None:
    server.sendall(json.dumps({"type": kind, **fields}).encode() + b"\n")


if len(sys.argv) != 4:
    sys.exit(__doc__)
server = socket.create_connection((sys.argv[1], int(sys.argv[2])))
send("hello", name="example-bot", program=True)  # so it stays off the leaderboards for people
send("join", room=sys.argv[3])
send("setup", size=3)  # refused, harmlessly, unless the bot came first and so is the host
send("ready")
for message in map(json.loads, server.makefile("rb")):
    if message["type"] == "go" and not message.get("watch"):
        if len(message["tiles"]) > 9:
            send("forfeit")
            continue
        for tile in solve(tuple(message["tiles"]), message["cols"]):
            send("move", tile=tile)
    elif message["type"] == "results":
        send("ready")
    elif message["type"] in ("error", "bye"):
        print(message["message"], file=sys.stderr)
