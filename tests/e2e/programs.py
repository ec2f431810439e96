"""The real nc and telnet, as players use them."""

import os
import pty
import subprocess

import pytest

from harness import PATIENCE, Player, Stream


class Netcat(Player):
    """A player whose lines pass through nc."""

    def __init__(self, port):
        self.process = subprocess.Popen(
            ["nc", "127.0.0.1", str(port)], stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0
        )
        self.greet(self.process.stdout.fileno())

    def write(self, data):
        self.process.stdin.write(data)

    def close(self):
        self.process.kill()
        self.process.communicate()


class Telnet(Stream):
    """telnet on a terminal of its own, so that Ctrl-C and Ctrl-D mean what they do to a person."""

    def __init__(self, port):
        controller, terminal = pty.openpty()
        self.process = subprocess.Popen(
            ["setsid", "--ctty", "telnet", "127.0.0.1", str(port)],
            stdin=terminal,
            stdout=terminal,
            stderr=terminal,
        )
        os.close(terminal)
        super().__init__(controller)
        self.until('"welcome".*\n')

    def press(self, keys):
        os.write(self.descriptor, keys.encode())

    def type(self, line):
        self.press(line + "\r")

    def close(self):
        self.process.kill()
        self.process.wait(PATIENCE)
        os.close(self.descriptor)


def fixture_for(program):
    def start_program():
        started = []

        def start(port):
            started.append(program(port))
            return started[-1]

        yield start
        for one in started:
            one.close()

    return pytest.fixture(start_program, name=program.__name__.lower())


netcat = fixture_for(Netcat)
telnet = fixture_for(Telnet)
