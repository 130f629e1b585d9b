"""The shared machinery in Safari's engine and in Firefox."""

TOP_OF_LINE = """
const line = [...document.querySelectorAll("#thread p")].find((p) => p.textContent === "Line 10");
if (arguments[0]) line.scrollIntoView({ block: "center" });
return [line.getBoundingClientRect().top, line.getBoundingClientRect().top + scrollY];
"""


def test_anothers_action_does_not_move_the_page_under_the_thumb(server, other_devices):
    ann = server.host()
    first, *_ = [ann.play("post", text=f"Line {number}") for number in range(24)]
    ben = other_devices.join(ann.link(), "Ben")
    ben.driver.get(f"{server.url}/c/{ann.campaign}/story")
    ben.live()
    in_window, in_page = ben.run(TOP_OF_LINE, True)

    ann.play("edit_post", post=first, text="A longer beginning.\n\n" * 6)
    ann.play("post", text="The last word")
    ben.see("The last word", within="#thread")
    now_in_window, now_in_page = ben.run(TOP_OF_LINE, False)
    assert now_in_page > in_page + 100
    assert abs(now_in_window - in_window) <= 2


def test_a_draft_outlasts_a_reload_and_a_question_is_asked(server, other_devices):
    ann = server.host()
    ben = other_devices.join(ann.link(), "Ben")
    ben.tap("Story")
    ben.fill("Your words", "Half a thought")
    ben.driver.refresh()
    ben.live().tap("Post")
    ben.see("Half a thought", within="#thread")

    host, seat = ann.view()["seats"]
    ann.play("set_roles", seat=seat, gm=True)
    ben.tap("Table")
    ben.tap("Start session 1")
    ben.until(lambda: ann.view()["session"]["running"], "the session to start")
    ben.tap("More")
    ben.tap("End session 1")
    ben.tap("Go ahead")
    ben.until(lambda: not ann.view()["session"]["running"], "the session to end")
    ben.until(lambda: "/sessions/1" in ben.driver.current_url, "its recap")
    ben.live().see("Session 1 is over", within="#sheet")
    ben.fill("One line for the oracle", "A bell rings.")
    ben.tap("Done")
    ben.until(lambda: server.site.tables.open(ann.campaign).view(host).oracle_lines, "the line")
