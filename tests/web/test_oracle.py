import pytest

from inglenook.core import limits


def upload(client, step, body, **query):
    return client.post(
        f"/api/campaigns/{client.campaign}/oracle/{step}", content=body, params=query
    )


def own_tables(client):
    packs = client.view()["oracle"]["packs"].values()
    return [(table["name"], table["on"]) for pack in packs for table in pack if table["own"]]


def test_a_preview_adds_nothing_and_an_import_sent_twice_adds_once(server):
    host = server.host("endure")
    assert "Sleet" in upload(host, "preview", "Weather:\nSleet").json()["html"]
    assert own_tables(host) == []
    for _ in range(2):
        upload(host, "import", "Weather:\nSleet", id="once", on=False)
    assert own_tables(host) == [("Weather", False)]


def test_a_file_with_one_bad_table_imports_none(server):
    host = server.host("endure")
    answer = upload(host, "import", ";main\n1,Rope\n;more\nOil")
    assert (answer.status_code, answer.json()["message"][:7]) == (422, "Line 4:")
    assert own_tables(host) == []


def test_an_upload_may_be_larger_than_a_command_but_not_past_its_own_limit(server):
    host = server.host("endure")
    row = b"x" * 9_999 + b"\n"
    assert upload(host, "import", row * 200, filename="long.md").json() == {"tables": 1}
    (table,) = host.view()["oracle"]["packs"]["long"]
    assert "too long to edit" in host.screen(f"oracle-table?subject={table['id']}").text
    assert "20 MB" in upload(host, "preview", b"x" * (limits.ORACLE_BYTES + 1)).text


def test_nothing_is_added_while_a_question_is_open(server):
    host = server.host("endure")
    answer = upload(host, "import", "Cargo\npeat\neels").json()
    assert answer["message"] == "Answer first: Is “Cargo” a title or a result?"
    assert own_tables(host) == []


def test_a_display_cannot_upload(server):
    display = server.client().enter(server.link(server.host("endure").campaign, "display"))
    assert upload(display, "preview", "Rope").json()["code"] == "no_seat"


@pytest.mark.sweep
def test_a_refused_sheet_offers_its_columns_to_be_corrected(server):
    host = server.host("endure")
    sheet = "Roll,Result\n1,Rope\nrarely,Oil"
    answer = upload(host, "preview", sheet)
    assert (answer.status_code, answer.json()["code"]) == (422, "unreadable_tables")
    assert "Column 1 (Roll, 1, rarely)" in answer.json()["html"]
    assert upload(host, "import", sheet, column=["skip", "text"]).json() == {"tables": 1}
