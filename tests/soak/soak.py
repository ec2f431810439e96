"""Churns a server for some minutes, and fails if its memory keeps rising or a descriptor leaks."""

import argparse
import os
import random
import re
import statistics
import sys
import time
from pathlib import Path

from churn import KINDS, Crowd, fill_store_cache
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


def descriptors(pid):
    return len(os.listdir(f"/proc/{pid}/fd"))


def settled_descriptors(pid, at_rest):
    """The server takes a moment to notice that everyone has gone."""
    deadline = time.monotonic() + PATIENCE
    while (count := descriptors(pid)) > at_rest and time.monotonic() < deadline:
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


def soak(server, seconds):
    """Returns the samples of memory that were taken after the warm-up."""
    pid, crowd = server.process.pid, Crowd(server, random.Random(1))
    at_rest = descriptors(pid)
    fill_store_cache(crowd)
    began = time.monotonic()
    rounds, elapsed, samples = 0, 0, []
    print("seconds   rounds   RSS KB   descriptors")
    while elapsed < seconds:
        rounds += churn(crowd, SAMPLE_SECONDS)
        count = settled_descriptors(pid, at_rest)
        elapsed, memory = time.monotonic() - began, resident_kb(pid)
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


def main():
    parser = argparse.ArgumentParser(prog="scripts/soak", description=__doc__)
    parser.add_argument("minutes", nargs="?", type=float, default=20, help="20 by default")
    seconds = parser.parse_args().minutes * 60
    if not seconds > 0:
        parser.error("minutes must be more than 0")

    server = Server(solver=True)
    try:
        samples = soak(server, seconds)
    finally:
        server.stop()
    print("No descriptor leaked.")
    if seconds >= WARM_UP_SECONDS + MIN_JUDGED_SECONDS:
        judge_memory(samples)
    else:
        needed = (WARM_UP_SECONDS + MIN_JUDGED_SECONDS) // 60
        print(f"Memory was not judged: that takes a run of {needed} minutes or more.")


if __name__ == "__main__":
    main()
