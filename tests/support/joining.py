"""Devices that ask for a seat, and the secrets that they must not reach."""

from tests.support.chronicle import Book

PAGE = {"accept": "text/html"}


def code(response):
    return response.status_code, response.json()["code"]


def seat_of(device):
    """None if it is not at the table."""
    answer = device.get(f"/api/campaigns/{device.campaign}/view")
    return answer.json()["me"]["id"] if answer.is_success else None


def knock(server, host, seat):
    device = server.client().enter(host.link())
    device.ok(f"/api/campaigns/{device.campaign}/knocks", seat=seat)
    return device


def let_in(server, host, seat, by):
    device = knock(server, host, seat)
    by.play("answer_knock", device=by.view()["knocks"][-1]["id"])
    return device


def own_id(device):
    return next(known["id"] for known in device.view()["devices"] if known["this"])


def told(device):
    return [line["text"] for entry in device.view()["journal"] for line in entry["sentences"]]


def book_of_secrets():
    """Each seat has private text, an unpublished note and a preparation, all marked SECRET."""
    book = Book()
    ford = book.note("Ford", "It is deep.")
    for name in ("Hana", "Gwen", "Gus", "Ann", "Ben"):
        book.send(name, "write_privately", note=ford, text=f"SECRET of {name}")
        book.note(f"SECRET place of {name}", by=name, private="Under the mill.")
        book.send(name, "prepare", command={"name": f"SECRET beast of {name}"})
    return book, ford
