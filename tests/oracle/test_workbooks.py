import pytest

from inglenook.oracle.files import read_tables
from inglenook.oracle.reading_process import Upload, read_in_process
from tests.support.oracle import chances
from tests.support.rules import refused
from tests.support.workbooks import ods, too_large, xlsx, zipped

SKY = [["d4", "Result"], ["1-3", "Clear"], ["4", "Hail"]]


@pytest.mark.parametrize("save", [xlsx, ods])
def test_each_sheet_is_a_table_named_after_it(save):
    book = save({"Sky": SKY, "Empty": [], "Beasts": [["heron"], ["stoat"]]})
    assert chances(read_tables(book, "")) == {
        "Sky": {"Clear": 0.75, "Hail": 0.25},
        "Beasts": {"heron": 0.5, "stoat": 0.5},
    }


def test_a_sheet_that_was_never_named_takes_the_files_name():
    assert list(chances(read_tables(xlsx({"Sheet1": SKY}), "Weather.xlsx"))) == ["Weather"]


def test_a_refusal_names_the_sheet_and_the_line():
    with refused("unreadable_tables", "Sheet “Sky”, line 4: the roll “45659” is a date"):
        read_tables(xlsx({"Sky": [*SKY, ["45659", "Fog"]]}), "")


@pytest.mark.parametrize("data", [xlsx({"Sky": SKY})[:-40], zipped({"word/document.xml": "<a/>"})])
def test_what_is_no_workbook_is_refused(data):
    with refused("unreadable_tables", "not a workbook that can be opened"):
        read_tables(data, "a.xlsx")


@pytest.mark.sweep
def test_a_workbook_that_would_unpack_past_the_limit_is_refused():
    for name, data in too_large().items():
        with refused("file_too_large", "unpacks to more"):
            read_in_process(Upload(data, name))
