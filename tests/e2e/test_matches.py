"""A match's results, as a spreadsheet and a program read them."""

import csv
import io
import json

from puzzle import solving_path

NAMES = ['=HYPERLINK("x")', "@sum", "-2+3", "\uff0b1", 'a,"b";=1', "Zo\u00eb"]


def play_match(server, names, races):
    players = [server.connect(name) for name in names]
    for player in players:
        player.ask("join", room="club")
    players[0].ask("setup", size=2, races=races, countdown_ms=0)
    for _ in range(races):
        players[0].ask("start")
        for player in players:
            player.ask("move", path=solving_path(player.event("go")))
        table = players[0].event("match")
    return players[0], table


def download(player, **fields):
    pages = [player.ask("download", **fields)]
    while pages[-1]["next"]:
        pages.append(player.ask("download", after=pages[-1]["next"], **fields))
    return [page["text"] for page in pages]


def test_no_name_is_a_formula_in_csv_and_each_is_exact_in_json_lines(server):
    host, _ = play_match(server, NAMES, 1)
    text = "".join(download(host))
    assert [row["name"] for row in csv.DictReader(io.StringIO(text))] == [
        '\'=HYPERLINK("x")',
        "'@sum",
        "'-2+3",
        "'\uff0b1",
        'a,"b";\'=1',
        "Zo\u00eb",
    ]
    lines = "".join(download(host, format="jsonl")).splitlines()
    assert [json.loads(line)["name"] for line in lines] == NAMES


def test_a_long_match_comes_in_pages_that_add_up_to_its_table(server):
    host, table = play_match(server, [f"p{number}" for number in range(8)], 52)
    pages = download(host)
    rows = list(csv.DictReader(io.StringIO("".join(pages))))
    assert len(pages) == 2
    assert [int(row["race"]) for row in rows] == sorted([*range(1, 53)] * 8)
    for standing in table["standings"]:
        own = [int(row["points"]) for row in rows if row["name"] == standing["name"]]
        assert sum(own) == standing["points"]
