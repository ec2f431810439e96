"""The benchmark's `fair` row: a bystander's latency beside each greedy client of the tests."""

import contextlib
import multiprocessing
import socket
import sys
import time

from greedy import BYSTANDER_ADDRESS, CASES, Bystander, Greedy
from harness import Server

GOAL_MS = 20
PING_INTERVAL_S = 0.005
MEASURED_S = 3


def time_pings(port, is_done, answers):
    """Runs in a process of its own, so that the greedy client cannot hold it up."""
    times = []
    with socket.create_connection(("127.0.0.1", port), None, (BYSTANDER_ADDRESS, 0)) as pinger:
        replies = pinger.makefile("rb")
        while not is_done.wait(PING_INTERVAL_S):
            start = time.perf_counter()
            pinger.sendall(b'{"type":"ping"}\n')
            while b'"pong"' not in next(replies):
                pass
            times.append((time.perf_counter() - start) * 1000)
    answers.send(sorted(times))


def time_play(bystander):
    start = time.perf_counter()
    try:
        bystander.play_on()
    except AssertionError:
        return None
    return time.perf_counter() - start


def measure(case):
    """Returns the p99 and the longest of the pings, and how long the bystander's play took."""
    with contextlib.ExitStack() as cleanup:
        server = Server("--data-dir", case.__name__, solver=True)
        cleanup.callback(server.stop)
        is_done, (reader, writer) = multiprocessing.Event(), multiprocessing.Pipe(duplex=False)
        pinger = multiprocessing.Process(target=time_pings, args=(server.port, is_done, writer))
        pinger.start()
        cleanup.callback(pinger.kill)
        bystander, greedy = Bystander(server.port), Greedy(server.port)
        cleanup.callback(greedy.stop)
        case(greedy)
        time.sleep(MEASURED_S)
        play_s = time_play(bystander)
        is_done.set()
        times = reader.recv()
    return times[len(times) * 99 // 100], times[-1], play_s


def nobody(greedy):
    """The peer of the other cases."""


def main():
    print("\n| greedy client | ping, p99 | times idle | longest | bystander's play | goal |")
    print("|---|--:|--:|--:|--:|---|")
    idle_p99 = None
    chosen = [case for case in CASES if case.__name__ in sys.argv[1:]]
    for case in [nobody, *(chosen or CASES)]:
        p99, longest, play_s = measure(case)
        idle_p99 = idle_p99 or p99
        play = f"{play_s:.1f} s" if play_s else "denied"
        verdict = "met" if play_s and p99 < GOAL_MS else "MISSED"
        figures = f"{p99:.1f} ms | {p99 / idle_p99:.1f} | {longest:.1f} ms | {play}"
        print(f"| `{case.__name__}` | {figures} | {verdict} |", flush=True)


if __name__ == "__main__":
    main()
