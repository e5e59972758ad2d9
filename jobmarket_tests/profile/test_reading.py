from io import BytesIO

import docx
import pytest
from pypdf import PdfWriter
from pypdf.generic import ContentStream, DictionaryObject, NameObject

from jobmarket.errors import UsageError
from jobmarket.extraction.skills import SkillReader
from jobmarket.profile import kinship, read_profile
from jobmarket.settings import Settings

LINES = [
    "Ruby Quillfeather",
    "Experience",
    "Senior Data Engineer, Acme",
    "Jan 2019 - Dec 2021",
    "Built loads in Python",
    "Skills",
    "Airflow",
]


def pdf(lines, **passwords):
    writer = PdfWriter()
    page = writer.add_blank_page(600, 800)
    font = {"/Type": "/Font", "/Subtype": "/Type1", "/BaseFont": "/Helvetica"}
    font = DictionaryObject({NameObject(key): NameObject(value) for key, value in font.items()})
    page[NameObject("/Resources")][NameObject("/Font")] = DictionaryObject({NameObject("/F"): font})
    text = ContentStream(None, writer)
    text.set_data(f"BT /F 12 Tf 14 TL 50 750 Td {' '.join(f'({line}) Tj T*' for line in lines)} ET".encode())
    page.replace_contents(text)
    if passwords:
        writer.encrypt(**passwords, algorithm="AES-128")
    writer.write(file := BytesIO())
    return file.getvalue()


def word_with_a_table(lines):
    document = docx.Document()
    document.add_paragraph(lines[0])
    for cell, line in zip(document.add_table(len(lines) - 1, 1).column_cells(0), lines[1:], strict=True):
        cell.text = line
    document.save(file := BytesIO())
    return file.getvalue()


def read(folder, content, name="cv.md", **table):
    (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return read_profile(Settings(profile={"cv": name, **table}), folder)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("cv.PDF", lambda: pdf(LINES)),
        ("no-editing.pdf", lambda: pdf(LINES, user_password="", owner_password="x")),
        ("cv.docx", lambda: word_with_a_table(LINES)),
        ("cv.md", lambda: "\n".join(LINES).replace("fl", "ﬂ")),
        ("cv.txt", lambda: "\r\n".join(LINES).encode("utf-16")),
    ],
)
def test_each_format_gives_the_same_profile(tmp_path, name, content):
    profile = read(tmp_path, content(), name)
    assert (profile.cv_skills, profile.years, profile.level) == ({"Airflow", "Python"}, 3, "senior")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("cv.pdf", lambda: pdf([]), "scan"),
        ("cv.pdf", lambda: pdf(LINES, user_password="x"), "password"),
        ("cv.pdf", lambda: "Quillfeather", "damaged"),
        ("cv.docx", lambda: b"\xd0\xcf\x11\xe0 Quillfeather", "password"),
        ("cv.docx", lambda: "Quillfeather", "damaged"),
        ("cv.pages", lambda: "Python", "Save it as one"),
        ("cv.txt", lambda: "", "no skill"),
    ],
)
def test_an_unreadable_cv_names_the_cause_and_quotes_nothing(tmp_path, caplog, name, content, cause):
    with pytest.raises(UsageError, match=cause) as raised:
        read(tmp_path, content(), name)
    assert "Quill" not in str(raised.value) + caplog.text


@pytest.mark.parametrize(
    ("text", "years", "level"),
    [
        ("Teacher, 2005 - 2020\n- Excel\nJunior Data Analyst, 01/2021 – 06/2022\n- Reports", 1.5, "junior"),
        ("Work history\nStore Manager\n2010 - 2020\n- Rotas\nAnalyst\n2021-01 to 2021-12\n- SQL", 1, None),
        ("Experience\nData Engineer, Jan 2020 - Dec 2021\nData Analyst, Jan 2021 - Dec 2022", 3, None),
        ("Education\nComputing, 2010 - 2014, with Java\nProjects\nA dbt project, 2020 - 2021", None, None),
        ("Experience\nBSc with Java, 2010 - 2014\nNurse, 2014 - 2020", 0, None),
        ("I have 12 years of nursing.\nAnd 2+ years of experience in SQL.", 2, None),
        ("Lead Data Engineer, Jan 2020 - Dec 2020", 1, "lead"),
    ],
)
def test_only_technical_work_counts_as_years(tmp_path, text, years, level):
    profile = read(tmp_path, text, skills=["dbt"])
    assert (profile.years, profile.level) == (years, level)


def test_a_job_that_goes_on_counts_until_today(tmp_path):
    today = Settings().today()
    assert read(tmp_path, f"Data Engineer, {today.month}/{today.year - 2} - Present\nSQL").years == 2


def test_the_settings_add_skills_and_replace_the_years(tmp_path):
    profile = read(tmp_path, "\n".join(LINES), skills=["go", "postgres", "pyspark"], years=0)
    assert {"Go", "PostgreSQL", "Spark", "SQL", "Airflow"} < set(profile.skills)
    assert profile.years == 0


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ({"cv": "gone.pdf"}, "does not exist"),
        ({"skills": ["Kafak"]}, '"Kafka"'),
        ({"years": 2}, "only years"),
    ],
)
def test_mistakes_in_the_table(tmp_path, table, cause):
    with pytest.raises(UsageError, match=cause):
        read_profile(Settings(profile=table), tmp_path)


def test_kinship_names_only_known_skills_and_each_in_one_family():
    grouped = [skill for group in kinship.SUBSTITUTES for skill in group]
    implying = [sign for signs in kinship.IMPLIED.values() for sign in signs]
    assert {*grouped, *implying, *kinship.IMPLIED, *kinship.EVERYDAY} - set(SkillReader().categories) == set()
    assert len(grouped) == len(set(grouped))
