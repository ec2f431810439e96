"""A shell in a real terminal: tmux on a private socket, watched through its control mode."""

import os
import re
import shlex
import subprocess
import tempfile
import time

import pytest

from harness import PATIENCE, Stream

PROMPT = "shell>"


class Terminal:
    def __init__(self, cols=80, rows=24):
        self.open(cols, rows)

    def open(self, cols=80, rows=24):
        self.folder = tempfile.TemporaryDirectory()
        self.command = ["tmux", "-u", "-f", os.devnull, "-S", f"{self.folder.name}/tmux"]
        shell = ["env", f"PS1={PROMPT} ", "HISTFILE=", "bash", "--norc", "--noediting"]
        unwanted = ("TMUX", "NO_COLOR", "PROMPT_COMMAND")
        environment = {name: value for name, value in os.environ.items() if name not in unwanted}
        self.control = subprocess.Popen(
            [*self.command, "-C", "new-session", "-x", str(cols), "-y", str(rows), *shell],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**environment, "LC_ALL": "C.UTF-8"},
        )
        self.notices = Stream(self.control.stdout.fileno())
        self.notices.until("%session-changed")
        self.wait_for(PROMPT)

    def tmux(self, *arguments):
        return subprocess.check_output(
            [*self.command, *map(str, arguments)], encoding="utf-8", timeout=PATIENCE
        )

    def screen(self, styled=False):
        return self.tmux("capture-pane", "-p", *(["-e"] if styled else []))

    def show(self, template):
        """Expands a tmux format, such as #{alternate_on}."""
        return self.tmux("display-message", "-p", template).strip()

    def wait_until(self, condition):
        """Looks again after each burst of output. Returns what `condition(screen)` gave."""
        deadline = time.monotonic() + PATIENCE
        while not (result := condition(screen := self.screen())):
            assert time.monotonic() < deadline, f"the screen stayed at:\n{screen}"
            self.notices.unread = screen.encode()  # for the message, should nothing more come
            assert self.notices.fill(), f"tmux ended at:\n{screen}"
        return result

    def wait_for(self, pattern):
        return self.wait_until(lambda screen: re.search(pattern, screen, re.MULTILINE))

    def press(self, *keys):
        """Takes tmux's names: Up, Enter, Space, C-z."""
        self.tmux("send-keys", *keys)

    def type(self, text):
        self.tmux("send-keys", "-H", *(f"{byte:x}" for byte in text.encode()))

    def run(self, *command):
        self.type(shlex.join(map(str, command)) + "\r")

    def start_contest(self):
        """Lifts the client's cover from a daily puzzle or a chosen seed."""
        self.wait_for("Space start")
        self.press("Space")
        self.wait_for(r"\d moves? +\d")

    def click(self, row, col):
        self.type(f"\033[<0;{col + 1};{row + 1}M\033[<0;{col + 1};{row + 1}m")

    def resize(self, cols, rows):
        self.tmux("resize-window", "-x", cols, "-y", rows)

    def wait_for_shell(self):
        self.wait_until(lambda screen: screen.rstrip().endswith(PROMPT))

    def exit_status(self):
        """Waits for the running command to end."""
        self.wait_for_shell()
        self.type("echo status=$?\r")
        return int(self.wait_for(rf"^status=(\d+)\n{PROMPT}\s*\Z")[1])

    def reopen(self):
        """Closes the window on whatever runs in it. tmux 3.3a can crash in respawn-pane."""
        self.close()
        self.open()

    def close(self):
        self.tmux("kill-server")
        self.control.communicate(timeout=PATIENCE)
        self.folder.cleanup()


@pytest.fixture(name="terminal")
def terminal_fixture():
    terminal = Terminal()
    yield terminal
    terminal.close()
