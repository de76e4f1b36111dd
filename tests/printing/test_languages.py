import re

import pypdfium2
import pytest
from conftest import invoke

from sheetscan import scan
from sheetscan.printing.pages import make_pdf, plain_blanks
from sheetscan.rules.variants import all_variants

each_language = pytest.mark.parametrize("language", ["de", "nl"])


def words_in(pdf):
    text = " ".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(pdf))
    return set(re.findall(r"[^\W\d]{3,}", text))


@each_language
def test_no_english_is_left_but_the_names_of_games(language):
    blanks = [plain_blanks(variant, 1)[0] for variant in all_variants().values()]
    alike = words_in(make_pdf(blanks)) & words_in(make_pdf(blanks, language=language))
    names = {"Big", "Points", "Longo", "Connected", "Bonus", "Double", "Change", "Lucky", "Mixx"}
    assert alike <= names | {"Name", "bonus"}


@each_language
@pytest.mark.parametrize("key", ["classic", "mixx_a", "bonus_a"])
def test_a_translated_sheet_is_read_back(tmp_path, language, key):
    invoke("print", "--out", tmp_path / "a.pdf", "--variant", key, "--language", language.upper())
    assert {"Fehlwürfe", "Kruisjes"} & words_in(tmp_path / "a.pdf")
    assert [(s.variant, s.marked, s.status) for s in scan(tmp_path / "a.pdf")] == [
        (key, (), "ok")
    ] * 4
