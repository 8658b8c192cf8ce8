"""The labs, as nbgrader will hand them out and mark them, and the check that they rest on."""

import re

import numpy as np
import pytest

from book.tools import chapters, labs
from gamemath import Distribution
from gamemath.explore import check

SOLUTION = re.compile(r"(?s)### BEGIN SOLUTION.*### END SOLUTION")
HIDDEN = re.compile(r"(?s)### BEGIN HIDDEN TESTS.*### END HIDDEN TESTS")


@pytest.mark.parametrize("chapter", chapters.CHAPTERS)
def test_the_solution_passes_and_the_shown_answer_alone_does_not(chapter):
    cells = labs.lab(chapter).cells
    assert len({cell.metadata.nbgrader.grade_id for cell in cells}) == len(cells) >= 7
    for answer, tests in zip(cells[2::3], cells[3::3], strict=True):
        exec(f"{answer.source}\n{tests.source}", {})
        shown = HIDDEN.sub("", tests.source)
        value = re.search(r"lambda \*case: ([^,]+),", shown)[1]
        cheat = SOLUTION.sub(f"return {value}", answer.source)
        assert cheat.count("return") == 1 and shown.count("\n") == 3
        exec(f"{cheat}\n{shown}", {})
        with pytest.raises(AssertionError):
            exec(f"{cheat}\n{tests.source}", {})


DIE = Distribution.uniform(range(1, 3))


@pytest.mark.parametrize(
    ("given", "wanted", "said"),
    [
        (np.float64(0.5), 0.5, "Right"),
        (np.array([1, 2.0]), [1, 2], "Right"),
        ({1.0: 0.5, 2: 0.5, 3: 0}, DIE, "Right"),
        (DIE + 0, DIE, "Right"),
        ([1], [1, 2], "gives [1], and should give [1, 2]"),
        ([1, 3], [1, 2], "gives [1, 3], and should give [1, 2]"),
        (DIE + 1, DIE, "gives {2: 0.5, 3: 0.5}, and should give {1: 0.5, 2: 0.5}"),
        (1.5, DIE, "gives a float, and should give a distribution"),
        ([0.5], 0.5, "gives a list, and should give one number"),
        (float("nan"), 0.5, "gives nan"),
        (None, 0.5, "gives nothing"),
    ],
)
def test_check_is_true_or_false_for_numbers_lists_and_distributions(given, wanted, said, capsys):
    assert check(lambda: given, lambda: wanted, [[]]) is (said == "Right")
    assert said in capsys.readouterr().out
