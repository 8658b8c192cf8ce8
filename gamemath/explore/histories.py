"""Histories of crash rounds: a real one, and what to tell a reader about one that they paste."""

from dataclasses import replace

from gamemath import evidence, fairness
from gamemath._inputs import InputError
from gamemath._views.format import percent, written
from gamemath._views.parts import Figure, Note, Part, Table
from gamemath._views.preview import Decision, Preview, Undecided
from gamemath.explore._asking import answered, answers_in, stamp
from gamemath.files.results import Results, read_results

__all__ = ["p_figure", "read_calls", "read_history", "real_results", "verdict"]

_HASH = "cbc026f8c7e4315553643e10386ef11fa1b05d7f64d85fb5abe139722e756504"  # of game 4,923,003
_SALT = "0000000000000000000e3a66df611d6935b30632f352e4934c21059696117f28"

_Values = tuple[float, ...]
_Said = list[Part | str]


def real_results() -> list[float]:
    """BC.Game's crash games 4,913,004 to 4,923,003, in order, regrown from the last one's hash."""
    return [float(m) for m in reversed(fairness.chain_results("bc-crash", _HASH, _SALT, 10_000))]


def read_history(text: str, column: str, example: str) -> tuple[_Values, _Said, _Said]:
    """The results in a box, the preview of a table, and an account of the reading.

    `column` is the setting of the hidden control that holds the reader's answers. The box began
    with `example`, a heading over lines of results. If that is still whole, and the reader has
    added their own, it is left out.

    >>> read_history("Ours\\n1.5x 2x\\n3.1x", "", example="Ours\\n1.5x 2x")
    ((3.1,), [], ['Our example was left out.', 'Read 1 result: 3.1× (Nothing was set aside.)'])
    """
    made_up = example.partition("\n")[2]  # the heading may be another edition's
    own = text.replace(example, "").replace(made_up, "")
    if made_up in text and not any(character.isdecimal() for character in own):
        return read_results(example).values, [], ["These results are our made-up example."]
    if any(line in own for line in example.splitlines()[1:]):
        raise InputError("These results include some of our example. Clear the box, and paste.")
    read = answered(read_results, own, column)
    said: _Said = ["Our example was left out."] if own != text else []
    return read.values, [*filter(None, [read.preview])], [*said, *_account("", read)]


def read_calls(
    calls: str, results: str, example: tuple[str, str], answers: tuple[str, str, str] = ("", "", "")
) -> tuple[_Values, _Values, _Said]:
    """A predictor's calls, the result of each one's round, and an account of reading them.

    One call stands for every round. `example` holds the two texts that the boxes began with, and
    `answers` the settings of the hidden controls `about_calls`, `about_crashes` and `about_both`.
    """
    said = _named("Calls.", calls, answers[0], "about_calls", repeats="all")
    seen = _named("Rounds.", results, answers[1], "about_crashes")
    made = said.values * len(seen.values) if len(said.values) == 1 else said.values
    if len(made) != len(seen.values):
        raise InputError(
            f"The two lists have {len(said.values):,} and {len(seen.values):,} numbers. "
            "Give one result for each call."
        )
    if min(made) <= 1:
        raise InputError("A call of 1× or less predicts nothing. Leave it out, with its round.")
    if (calls, results) == example:
        return made, seen.values, ["These calls and results are our made-up example."]

    account: _Said = [*filter(None, [said.preview]), *_account("Calls.", said)]
    account += [*filter(None, [seen.preview]), *_account("Rounds.", seen)]
    if calls == example[0] or results == example[1]:
        mixed = "One of the two lists is still our made-up example."
        mark = stamp(calls, results)
        if not answers_in(answers[2], mark):
            asked = Decision("example", "The example", {"use": "Use it all the same"})
            raise Undecided(Preview([], [], (), [asked], mixed, "about_both", mark))
        account.insert(0, mixed)
    return made, seen.values, account


def _named(name: str, text: str, setting: str, control: str, **known: str) -> Results:
    """One of two lists. A question or an error says which."""
    try:
        return answered(read_results, text, setting, control, **known)
    except Undecided as asked:
        question = f"{name} {asked.preview.question}"
        raise Undecided(replace(asked.preview, question=question)) from None
    except InputError as error:
        raise InputError(f"{name} {error}") from None


def verdict(reached: int, rounds: int, target: float, rtp: float) -> _Said:
    """What a count leaves in doubt, and last of all what the test makes of it."""
    p = evidence.p_value(reached, rounds, target, rtp)
    lowest, highest = evidence.rtps_that_fit(reached, rounds, target)
    places = 0 if highest - lowest > 0.05 else 1
    said: _Said = [
        f"RTPs from {percent(lowest, places)} to {percent(highest, places)} fit this count."
    ]
    if lowest > rtp:
        said.append(
            Note("That is more than is claimed. Check that no low rounds were left out.", "gold")
        )
    if evidence.cutoff(rounds, target, rtp) < 0:
        return [*said, Note("With so few rounds, no count could fail this test. Add more.", "gold")]

    if p < 1e-9:
        chance = "The p-value is almost 0."
    else:
        shown = written(p, True, 0 if 0.1 < p < 0.99 else None)
        chance = f"The p-value is {shown}: an honest game gives this few, or fewer, that often."
    if p > evidence.LEVEL:
        finding = "The test found no shortfall. That does not show that the game is honest."
        return [*said, Note(f"{chance} {finding}", "blue")]
    finding = "That fails the test, narrowly." if p > evidence.LEVEL / 2 else "That fails the test."
    advice = (
        "It may be luck, a picked list or a game that pays less. "
        "Test the same target on new rounds."
    )
    return [*said, Note(f"{chance} {finding} {advice}", "orange")]


def p_figure(label: str, p: float, note: str = "") -> Figure:
    """A p-value as a key figure. It is never 0, however far below a float's reach it lies."""
    text = "almost 0" if p < 1e-9 else ""
    return Figure("p_value", label, p, percent=True, text=text, note=note)


def _account(name: str, read: Results) -> _Said:
    """What was read and, in a fold, where all else lies."""
    said: _Said = [f"{name} {read}".strip()]
    if len(read.passed_over) > 3:
        rows = [
            [place, len(pieces), " ".join(pieces[:8])[:80]] for place, pieces in read.aside[:200]
        ]
        said.append(
            Table("What was set aside", ["Where", "Pieces", "They begin"], rows, folded=True)
        )
    return said
