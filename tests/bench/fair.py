"""The benchmark's `fair` row: a bystander's latency beside each greedy client of the tests."""

import contextlib
import multiprocessing
import socket
import sys
import time
import traceback

from greedy import BYSTANDER_ADDRESS, CASES, Bystander, Greedy
from harness import Server

GOAL_MS = 20
INTERVAL_S = 0.005
MEASURED_S = 3


def time_request(kind, replies, connection):
    start = time.perf_counter()
    connection.sendall(b'{"type":"%s","id":1}\n' % kind)
    while b'"id":1' not in next(replies):
        pass
    return (time.perf_counter() - start) * 1000


def time_requests(kind, port, is_done, answers):
    """Runs in a process of its own, so that the greedy client cannot hold it up."""
    times = []
    with socket.create_connection(("127.0.0.1", port), None, (BYSTANDER_ADDRESS, 0)) as connection:
        replies = connection.makefile("rb")
        while not is_done.wait(INTERVAL_S):
            times.append(time_request(kind, replies, connection))
    answers.send(sorted(times)[len(times) * 99 // 100])


def start_timer(kind, port, is_done, cleanup):
    """Returns a pipe, on which the p99 comes once `is_done` is set."""
    reader, writer = multiprocessing.Pipe(duplex=False)
    timer = multiprocessing.Process(target=time_requests, args=(kind, port, is_done, writer))
    timer.start()
    cleanup.callback(timer.kill)
    return reader


def time_play(bystander):
    start = time.perf_counter()
    try:
        bystander.play_on()
    except AssertionError:
        traceback.print_exc()
        return None
    return time.perf_counter() - start


def measure(case):
    """Returns the p99 of `ping` and of `top`, and how long the bystander's play took."""
    with contextlib.ExitStack() as cleanup:
        server = Server("--data-dir", case.__name__, solver=True)
        cleanup.callback(server.stop)
        is_done = multiprocessing.Event()
        timers = [start_timer(kind, server.port, is_done, cleanup) for kind in (b"ping", b"top")]
        bystander, greedy = Bystander(server.port), Greedy(server.port)
        cleanup.callback(greedy.stop)
        case(greedy)
        time.sleep(MEASURED_S)
        play_s = time_play(bystander)
        is_done.set()
        return *(timer.recv() for timer in timers), play_s


def nobody(greedy):
    """The peer of the other cases."""


def main():
    print("\n| greedy client | `ping`, p99 | times idle | `top`, p99 | bystander's play | goal |")
    print("|---|--:|--:|--:|--:|---|")
    idle_p99 = None
    chosen = [case for case in CASES if case.__name__ in sys.argv[1:]]
    for case in [nobody, *(chosen or CASES)]:
        p99, top_p99, play_s = measure(case)
        idle_p99 = idle_p99 or p99
        play = f"{play_s:.1f} s" if play_s else "denied"
        verdict = "met" if play_s and max(p99, top_p99) < GOAL_MS else "MISSED"
        figures = f"{p99:.1f} ms | {p99 / idle_p99:.1f} | {top_p99:.1f} ms | {play}"
        print(f"| `{case.__name__}` | {figures} | {verdict} |", flush=True)


if __name__ == "__main__":
    main()
