"""The scoreboard follows a match in a real browser."""

from proxy import Proxy
from puzzle import solving_path

# The download is caught as the page makes it, since a test may leave no file behind.
CATCH_DOWNLOAD = """
const done = arguments[0];
HTMLAnchorElement.prototype.click = () => {};
URL.createObjectURL = (blob) => void blob.arrayBuffer().then((it) => done([...new Uint8Array(it)]));
document.querySelector('#csv').click();
"""


def texts(page, selector):
    script = "return [...document.querySelectorAll(arguments[0])].map((one) => one.textContent)"
    return page.run(script, selector)


def test_a_match_from_a_locked_door_to_a_kick(server, page, request):
    proxy = Proxy(server.web_port)
    request.addfinalizer(proxy.close)
    page.may_lose_connection = True
    ada, bob = server.connect("ada"), server.connect("<b>Zoë")
    for racer in (ada, bob):
        racer.ask("join", room="games night")
    ada.ask("setup", size=3, shuffle=9, countdown_ms=0, first_to=1, locked=True)

    page.driver.get(f"http://127.0.0.1:{proxy.port}/s/games%20night")
    page.wait_status("refused").wait_text("#outage", "locked")
    ada.ask("setup", locked=False)
    link = f"Join at http://127.0.0.1:{proxy.port}/r/games%20night"
    assert page.wait_text("#news", "Join at") == link
    assert texts(page, "#people bdi") == ["ada", "<b>Zoë"]
    assert page.text("#rules") == "First to 1 win · 3 rows, 3 columns"

    ada.ask("start")
    path = solving_path(ada.event("go"))
    page.wait_text("#news", "Race 1 · 2 still racing")
    bob.ask("move", path=path)
    page.wait_text("#news", "1 still racing")
    assert texts(page, "#live bdi") == ["ada"]
    assert texts(page, "#finishers :is(.medal, bdi)") == ["1", "<b>Zoë"]

    proxy.cut(refuse=True)
    page.wait_status("offline").wait_text("#outage", "This is not live.")
    ada.ask("move", path=path)
    proxy.admit()
    page.wait_text("#news", "<b>Zoë wins the match")
    assert texts(page, "#race .detail") == ["+2", "+1"]
    assert texts(page, "#match li") == ["1<b>Zoë2 pts1 win", "2ada1 pt0 wins"]
    assert page.is_in_sight("#match li:last-child") and page.is_in_sight("#csv")
    saved = bytes(page.driver.execute_async_script(CATCH_DOWNLOAD))
    assert saved == ada.ask("download")["text"].encode("utf-8-sig")
    assert page.run("return localStorage.length + sessionStorage.length") == 0

    # The drop has left no second seat.
    [seat] = [one for one in ada.ask("room")["players"] if one["watch"]]
    assert seat["scoreboard"]
    ada.ask("kick", player=seat["player"])
    page.wait_status("refused").wait_text("#outage", "sent out of the room")
    assert not page.is_in_sight("#match")
