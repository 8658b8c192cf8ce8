"""Type every key's answers as they are printed. Run as a script, it checks another edition."""

import re

from book.worksheets import sheets

BETWEEN_BOXES = r"; | and | और |, each with chance |, हर एक की संभावना "


def refused(chapter):
    found = []
    for sheet in sheets.class_set(chapter, 25, seed=3):
        for problem in sheet:
            printed = re.split(BETWEEN_BOXES, problem.answer)
            for box, text in zip(problem.boxes, printed[: len(problem.boxes)], strict=True):
                if isinstance(box.value, bool):  # it is chosen from a menu
                    text = {"हाँ": "yes", "नहीं": "no"}.get(text, text)
                forms = [text, *re.split(", or |, यानी ", text)]
                found += [(chapter, form, box.mark(form)) for form in forms if box.mark(form)]
    return found


if __name__ == "__main__":
    print([each for chapter in sheets.CHAPTERS for each in refused(chapter)])
