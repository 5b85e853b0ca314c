"""Files written in a line or two, for the tests of reading."""

import io
import json

import xlsxwriter

from grading_app.formats import Upload, read_dataset

PNG = b"\x89PNG\r\n\x1a\n" + bytes(range(40))


def csv(*lines, name="file.csv"):
    return Upload(name, "\n".join(lines).encode())


def jsonl(*records, name="file.jsonl"):
    return Upload(name, "\n".join(map(json.dumps, records)).encode())


def workbook(name="file.xlsx", **sheets):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        for title, rows in sheets.items():
            sheet = book.add_worksheet(title)
            for line, row in enumerate(rows):
                sheet.write_row(line, 0, row)
    return Upload(name, file.getvalue())


def read(*sources, **options):
    return read_dataset(sources, **options)


def texts(dataset):
    """Each output as (its prompt, its system, its text)."""
    prompts = {case.id: case.prompt for case in dataset.cases}
    return [(prompts.get(output.case), output.system, output.text) for output in dataset.outputs]


def says(dataset, words):
    return any(words in note for note in dataset.notes)
