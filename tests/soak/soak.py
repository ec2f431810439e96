"""Churns a server or two for some minutes. Fails if memory keeps rising or a descriptor leaks."""

import argparse
import contextlib
import os
import random
import re
import statistics
import sys
import tempfile
import time
from pathlib import Path

from churn import KINDS, Crowd, fill_store_cache
from cluster import Redis, join
from harness import PATIENCE, Server

ROUNDS_A_SECOND = 4
SAMPLE_SECONDS = 10
# Dropped sessions pile up for five minutes before the first of them expires.
WARM_UP_SECONDS = 6 * 60
MIN_JUDGED_SECONDS = 3 * 60
# The allocator wanders by about this much.
SLACK_KB = 512


def resident_kb(pid):
    return int(re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1])


def descriptors(pids):
    return sum(len(os.listdir(f"/proc/{pid}/fd")) for pid in pids)


def settled_descriptors(pids, at_rest):
    """The server takes a moment to notice that everyone has gone."""
    deadline = time.monotonic() + PATIENCE
    while (count := descriptors(pids)) > at_rest and time.monotonic() < deadline:
        time.sleep(0.05)
    return count


def churn(crowd, seconds):
    """Returns how many rounds it made. A slow machine makes fewer, and does not catch up."""
    rounds, end = 0, time.monotonic() + seconds
    while (began := time.monotonic()) < end:
        for kind in KINDS:
            kind(crowd)
            crowd.disperse()
        rounds += 1
        time.sleep(max(0, began + 1 / ROUNDS_A_SECOND - time.monotonic()))
    return rounds


def soak(servers, seconds):
    """Returns the samples of all the servers' memory that were taken after the warm-up."""
    pids, crowd = [server.process.pid for server in servers], Crowd(servers, random.Random(1))
    fill_store_cache(crowd)
    # By now the check of the database has opened its file, and the filler has been seen to go.
    time.sleep(1)
    at_rest = descriptors(pids)
    began = time.monotonic()
    rounds, elapsed, samples = 0, 0, []
    print("seconds   rounds   RSS KB   descriptors")
    while elapsed < seconds:
        rounds += churn(crowd, SAMPLE_SECONDS)
        count = settled_descriptors(pids, at_rest)
        elapsed, memory = time.monotonic() - began, sum(map(resident_kb, pids))
        print(f"{elapsed:7.0f} {rounds:8} {memory:8} {count:13}", flush=True)
        if count > at_rest:
            sys.exit(f"Failed: {count} descriptors are open, and {at_rest} were at the start.")
        if elapsed > WARM_UP_SECONDS:
            samples.append(memory)
    return samples


def judge_memory(samples):
    """Compares medians, since a search or a checkpoint may be caught in the act."""
    third = len(samples) // 3
    early, late = statistics.median_low(samples[:third]), statistics.median_low(samples[-third:])
    if late - early > SLACK_KB:
        sys.exit(f"Failed: after the warm-up, memory rose from {early} KB to {late} KB.")
    print(f"Memory is level: {early} KB after the warm-up, and {late} KB at the end.")


def start_servers(is_cluster, cleanup):
    flags = []
    if is_cluster:
        redis = Redis(cleanup.enter_context(tempfile.TemporaryDirectory()))
        cleanup.callback(redis.kill)
        flags = ["--redis", redis.url]
    servers = []
    for _ in range(2 if is_cluster else 1):
        servers.append(Server(*flags, solver=True))
        cleanup.callback(servers[-1].stop)
        # A node can open a room only once it has its connections to Redis.
        join(first := servers[-1].connect(), "first")
        first.ask("leave")
    return servers


def main():
    parser = argparse.ArgumentParser(prog="scripts/soak", description=__doc__)
    parser.add_argument("minutes", nargs="?", type=float, default=20, help="20 by default")
    parser.add_argument("--cluster", action="store_true", help="churn two nodes that share a Redis")
    arguments = parser.parse_args()
    seconds = arguments.minutes * 60
    if not seconds > 0:
        parser.error("minutes must be more than 0")

    with contextlib.ExitStack() as cleanup:
        samples = soak(start_servers(arguments.cluster, cleanup), seconds)
    print("No descriptor leaked.")
    if seconds >= WARM_UP_SECONDS + MIN_JUDGED_SECONDS:
        judge_memory(samples)
    else:
        needed = (WARM_UP_SECONDS + MIN_JUDGED_SECONDS) // 60
        print(f"Memory was not judged: that takes a run of {needed} minutes or more.")


if __name__ == "__main__":
    main()
