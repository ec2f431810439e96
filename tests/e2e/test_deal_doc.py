"""The code in docs/deal.md, the frozen vectors and the server all deal the same boards."""

import json
import re

from harness import ROOT

DOC = (ROOT / "docs" / "deal.md").read_text(encoding="utf-8")


def deal(*arguments):
    names = {}
    exec(re.search(r"```python\n(.*?)```", DOC, re.DOTALL)[1], names)
    return names["deal"](*arguments)


def vectors():
    lines = (ROOT / "tests" / "vectors" / "deals.tsv").read_text(encoding="utf-8").splitlines()[1:]
    assert lines
    for line in lines:
        rows, cols, shuffle, seed, layout = line.split("\t")
        yield int(rows), int(cols), seed, int(shuffle), [*map(int, re.split("[ /]", layout))]


def test_the_documented_code_deals_the_vectors():
    for *arguments, tiles in vectors():
        assert deal(*arguments) == tiles, arguments


def test_the_documented_example_is_right():
    example = re.search(r'`deal\(3, 3, "pizza"\)` is `(.*?)`', DOC)[1]
    assert deal(3, 3, "pizza") == json.loads(example)


def test_the_server_deals_the_vectors(server):
    player = server.connect()
    for rows, cols, seed, shuffle, tiles in vectors():
        walk = {"shuffle": shuffle} if shuffle else {}
        assert player.ask("new", rows=rows, cols=cols, seed=seed, **walk)["tiles"] == tiles, seed


def test_the_server_reads_seeds_and_easy_as_documented(server):
    player = server.connect()
    assert player.ask("new", seed=" \tÉcole PIZZA ")["tiles"] == deal(4, 4, " \tÉcole PIZZA ")
    assert player.ask("new", seed=42)["tiles"] == deal(4, 4, "42")
    assert player.ask("new", rows=3, cols=5, seed="a", easy=True)["tiles"] == deal(3, 5, "a", 10)


def test_the_server_deals_a_series_as_documented(server):
    player = server.connect()
    relay = player.ask("new", size=4, seed="pizza", relay=True)
    assert [board["tiles"] for board in (relay, *relay["upcoming"])] == [
        deal(5 - stage, 5 - stage, "pizza", 0, f"relay {stage} of 3 4 4 0 ") for stage in (1, 2, 3)
    ]
    marathon = player.ask("new", rows=2, cols=5, seed="pizza", shuffle=9, marathon=2)
    assert [board["tiles"] for board in (marathon, *marathon["upcoming"])] == [
        deal(2, 5, "pizza", 9, f"marathon {stage} of 2 2 5 9 ") for stage in (1, 2)
    ]
