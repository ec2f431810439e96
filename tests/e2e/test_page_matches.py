"""Matches and public rooms in a real browser, at the size of a phone."""

from selenium.webdriver.common.keys import Keys

from puzzle import solving_path

OWN_ROW_IS_IN_SIGHT = """
const row = document.querySelector('#match-table .me'), box = row.getBoundingClientRect();
return row.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
"""

BACK = {"U": "D", "D": "U", "L": "R", "R": "L"}


def cells(page, row):
    return page.run("return [...document.querySelector(arguments[0]).cells]"
                    ".map((cell) => cell.textContent)", row)


def lose_by_two_moves(page, rivals):
    path = solving_path(rivals[0].event("go"))
    for rival in rivals:
        rival.ask("move", path=path)
    page.wait_text("#closing", "8 have finished. The fewest moves win.")
    page.play(path[0] + BACK[path[0]] + path)
    return len(path) + 2


def test_a_match_of_two_races_for_the_fewest_moves(server, page):
    page.resize(390, 664)
    rivals = [server.connect(f"rival{number}") for number in range(8)]
    for rival in rivals:
        rival.ask("join", room="friday")
    rivals[0].ask("setup", size=3, shuffle=4, countdown_ms=0)
    server.connect().ask("join", room="friday", watch=True, scoreboard=True)
    page.open(server.web_port, "/r/friday").give_name("ada")
    rivals[0].ask("host", player="ada")
    page.wait("!$('#open-setup').hidden").click("#open-setup")
    page.choose("#deal-format", "races")
    page.choose("#deal-score", "moves")
    page.find("#deal-length").send_keys(Keys.DOWN * 3 + "\n")
    page.wait("!$('dialog[open]')").wait_text("#format", "Match: 2 races · Fewest moves win")
    assert page.run("return document.querySelectorAll('#players li').length") == 9

    page.click("#start")
    page.wait_text("#clock-label", "Race 1 of 2")
    lose_by_two_moves(page, rivals)
    page.wait_text("#results-wait", "The next race starts in")
    assert page.text("#results-title") == "rival0 wins race 1"
    for rival in rivals:
        rival.ask("ready")
    page.run("document.querySelector('#rematch').click()")
    page.wait_text("#clock-label", "Race 2 of 2")
    moves = lose_by_two_moves(page, rivals)
    seed = rivals[0].event("match", over=True)["seed"]
    page.wait_text("#results-title", "rival0 wins the match")
    page.wait_text("#log", "ada finished in")

    page.reload()
    page.wait_text("#results-seed", seed)
    page.wait_unguarded()
    assert cells(page, "#match-table .me") == ["9", "ada", f"{moves} moves9th, +1", "2"]
    assert page.run(OWN_ROW_IS_IN_SIGHT) and page.is_in_sight("#rematch")
    assert page.is_in_sight("#caption")
    assert (page.text("#rematch-label"), page.text("#results-wait")) == ("New match", "")

    assert page.is_in_sight("#results-csv")
    assert page.download("#results-jsonl")[0].endswith(".jsonl")
    page.click("#open-room")
    assert page.find("#open-scoreboard").get_dom_attribute("href") == "/s/friday"
    name, text = page.download("#download-csv")
    assert name.endswith(".csv") and len(text.splitlines()) == 1 + 2 * 9


def test_finding_someone_to_race(server, page):
    bob = server.connect("bob")
    bob.ask("join", room="<b>open")
    bob.ask("setup", size=5, public=True)
    page.resize(390, 664)
    page.open(server.web_port, "/?rows=3&cols=3")
    page.click("#open-strangers")
    assert page.wait_text("#online", "online") == "1 other is online."
    assert page.text("#public-list small") == "5 rows, 5 columns · 1 player waiting"
    page.click("[aria-label='Watch <b>open']")
    page.wait_text("#players", "watching")
    page.click("#leave")
    assert page.wait("!$('#solo').hidden").is_in_sight("#clock")

    # The ten seconds before the offer of a bot pass at once.
    page.run("const set = setTimeout;"
             "window.setTimeout = (run, ms) => set(run, ms === 10000 ? 0 : ms)")
    page.click("#open-strangers")
    page.click("#race-anyone")
    page.wait("!$('#bot-offer').hidden")
    assert page.text("#setup") == "3 rows, 3 columns" and page.is_in_sight("#accept-bot")
    page.click("#accept-bot")
    page.wait("document.body.dataset.phase === 'countdown' && $('#bot-offer').hidden")

    page.click("#open-room")
    page.click("#public")
    page.wait("!$('#limit').textContent.includes('public')")
    assert [room["room"] for room in bob.ask("rooms")["rooms"]] == ["<b>open"]
