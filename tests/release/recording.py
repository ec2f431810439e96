"""Takes the steps of a transcript, and writes down what a server answers."""

import json
import select

from transcript import MAIN_LANE, Conversation, steps

# No message says that a step has had all its effects, so the recorder waits for a silence. After
# GO it waits longer, so that bots and ghosts finish.
SILENCE_SECONDS = 0.4
SILENCE_AFTER_GO_SECONDS = 2

SENTENCES = {"message", "note", "help"}
CLOCKS = {"elapsed_ms", "total_ms", "unix_ms", "gaps_ms", "ms", "best_ms", "ao5_ms"}
SHAPE_OF_FIELD = {"best_result": "result", "fewest_result": "result", "next": "result"}
SHAPE_OF_FIELD["fewest_moves"] = "moves"


class Recording(Conversation):
    """`stored` has the tokens and results that the server starts with. Their values do repeat."""

    def __init__(self, *arguments, stored=()):
        super().__init__(*arguments)
        self.stored = stored
        # A board that was saved in progress comes back with at least this on its clock.
        self.saved_clock_ms = 0
        self.is_drawn = False
        self.sent = ""

    def name(self, shape, value):
        same_shape = [marker for marker in self.names if marker.startswith(f"<{shape} ")]
        known = [marker for marker in same_shape if self.names[marker] == value]
        marker = known[0] if known else f"<{shape} {len(same_shape) + 1}>"
        self.names[marker] = value
        return marker

    def mask_clock(self, field, value, owner):
        if isinstance(value, list):
            return "<ints>" if self.is_drawn else [gap and "<int>" for gap in value]
        # The silence parts any two steps, so a time of 0 is one that is always 0.
        if value == 0:
            return 0
        if self.saved_clock_ms and owner.get("type") == "state":
            return f"<at least {self.saved_clock_ms}>"
        if result := owner.get("best_result" if field == "best_ms" else "result"):
            shape = "total_ms" if field == "best_ms" else field
            return f"<{shape} of {self.name('result', result)[1:]}"
        return "<int>"

    def mask_drawn(self, shape, value):
        if shape in ("seed", "daily", "path") or (shape in ("moves", "slides") and value > 2):
            return self.name(shape, value)
        if shape == "tiles" and value != [*range(1, len(value)), 0]:
            return self.name(shape, value)
        return value

    def mask_field(self, field, value, owner):
        shape = SHAPE_OF_FIELD.get(field, field)
        if value is None:
            return None
        if field in SENTENCES or (owner.get("type"), field) == ("help", "text"):
            return "<text>"
        # A node of a cluster draws its guests' numbers.
        if "--redis" in self.sent and (owner.get("type"), field) == ("welcome", "player"):
            return "<text>"
        if field in CLOCKS:
            return self.mask_clock(field, value, owner)
        if field == "tps":
            return "<number>"
        if shape in ("token", "key", "result", "room"):
            repeats = value in self.stored or value in self.sent
            return value if repeats else self.name(shape, value)
        if isinstance(value, list) and value and isinstance(value[0], dict):
            return [self.mask(item) for item in value]
        return self.mask_drawn(shape, value) if self.is_drawn else value

    def mask(self, owner):
        """Puts a marker in place of each value that cannot repeat."""
        if self.stored and (owner.get("result") in self.stored or owner.get("type") == "stats"):
            return owner
        return {field: self.mask_field(field, value, owner) for field, value in owner.items()}

    def read_until_silence(self, seconds):
        while True:
            for player in self.players.values():
                while b"\n" in player.unread:
                    player.read()
            still_open = {one.socket: one for one in self.players.values() if one.is_open()}
            ready = select.select(list(still_open), [], [], seconds)[0]
            if not ready:
                return
            for one in ready:
                if not still_open[one].fill():
                    one.close()

    def take_messages(self, player):
        lanes = player.lanes
        messages = [*lanes.pop(MAIN_LANE, []), *lanes.pop("store", []), *lanes.pop("solver", [])]
        # Only the last `progress` is sure to come, and none is once the race has ended.
        progress = list(lanes.pop("progress", []))[-1:]
        if not any(message["type"] == "results" for message in messages):
            messages += progress
        return [compact(self.mask(message)) for message in messages]

    def listen(self, actor):
        """Yields a line for each message that the last step caused, with all who received it."""
        self.read_until_silence(SILENCE_SECONDS)
        heard = [one for player in self.players.values() for one in player.lanes[MAIN_LANE]]
        if any(message["type"] == "go" for message in heard):
            self.read_until_silence(SILENCE_AFTER_GO_SECONDS)
        order = sorted(self.players, key=lambda who: who != actor)
        queues = {who: self.take_messages(self.players[who]) for who in order}
        for queue in queues.values():
            while queue:
                message = queue[0]
                hearers = [who for who in queues if queues[who][:1] == [message]]
                for who in hearers:
                    queues[who].pop(0)
                yield f"{','.join(hearers)} < {message}"

    def record(self, text):
        """Returns the transcript, with this server's answers in place of any that it had."""
        lines = []
        for line in text.splitlines():
            step = next(steps(line), None)
            if step and step[2] in ("<", "counted"):
                continue
            lines.append(line)
            if step:
                _, who, verb, rest = step
                self.is_drawn |= who == "boards"
                self.sent += rest
                self.act(who, verb, rest)
                if verb == "types":
                    lines.append(f"{who} counted {compact(self.counted)}")
                lines += self.listen(who)
        return "\n".join(lines) + "\n"


def compact(value):
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
