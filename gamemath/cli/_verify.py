"""Work out a provably fair round from its seeds, and check its commitment or hash chain."""

from argparse import ArgumentParser, Namespace
from fractions import Fraction
from itertools import islice, product
from typing import Any

from gamemath import InputError, exact, fairness
from gamemath._inputs.pasted import MISCOPIED, OTHER_RECIPE, tidier, tidy_hash, tidy_salt, trimmed
from gamemath._views.format import number
from gamemath.cli import _game
from gamemath.cli._progress import progress_line
from gamemath.cli._report import Report
from gamemath.files import load_game
from gamemath.passport import version
from gamemath.slot import Spin

_NAMES = [*fairness.SCHEMES, "hanabi"]
_SEEDED = {
    "server-seed": "the revealed seed, as exact text",
    "client-seed": "the player's seed, as exact text. For aviator, once for each player, in order",
    "nonce": "the round's number",
    "commitment": "the server seed's hash, shown before play",
}
_CHAINED = {
    "hash": "the game's hash, or aviator's combined hash",
    "salt": "the chain's salt",
    "chain-end": "the hash published in advance: walk the chain to it",
    "chain-kind": "text or bytes: what the chain hashes (default: try both)",
    "max-steps": "the longest walk (default 10,000,000)",
}
_NEEDED = {"server-seed", "client-seed", "nonce", "hash", "salt"}
_MOST_TIDYINGS = 20_000  # to try on a mismatch, as each further seed multiplies them
_OUR_RECIPE = "Our recipe may be wrong, so this result is no evidence against anyone."
_UNTESTED = "The replay has not been tried on a real round of Hanabi, because none was to be found."


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("scheme", metavar="SCHEME", help=", ".join(_NAMES))
    for title, options in [("a round from seeds", _SEEDED), ("a round from a chain", _CHAINED)]:
        group = parser.add_argument_group(title)
        for option, said in options.items():
            action = "append" if option == "client-seed" else "store"
            group.add_argument(f"--{option}", action=action, help=said)
    parser.add_argument("--result", help="the result that the game showed: check it")


def run(args: Namespace) -> Report:
    name = args.scheme.strip().lower()
    if name not in _NAMES:
        raise InputError(f"There is no scheme {args.scheme!r}. Use one of {', '.join(_NAMES)}.")
    chained = name != "hanabi" and fairness.SCHEMES[name].chained
    pooled = name != "hanabi" and fairness.SCHEMES[name].pooled
    if pooled:
        inputs, texts = _pooled_inputs(args, name)
    elif chained:
        _check_options(args, name, _CHAINED)
        inputs = [tidy_hash(args.hash, "--hash"), args.salt]
        texts = {"salt": 1}
    else:
        _check_options(args, name, _SEEDED)
        nonce = _game.count(args.nonce, "--nonce", 0, 10**30)
        inputs = [args.server_seed, args.client_seed[-1], nonce]
        texts = {"server seed": 0, "client seed": 1}
    result, data, text = _hanabi(inputs) if name == "hanabi" else _one_number(name, inputs)
    notes = _notes(name, inputs, texts)
    checks = [] if args.result is None else [_check_result(args.result, name, inputs, texts)]
    if pooled and texts and args.hash is not None:
        checks.append(_check_combined_hash(args.hash, inputs, texts))
    if args.commitment is not None:
        client_seeds = inputs[1:] if pooled else inputs[1:2]
        checks.append(_check_commitment(args, client_seeds))
    elif args.chain_end is not None:
        checks.append(_check_chain(args))
    elif not texts:
        notes.append("Without the seeds, nothing shows that this round was fixed in advance.")
    else:
        option = "--chain-end" if chained else "--commitment"
        notes.append(f"Without {option}, nothing shows that this round was fixed in advance.")
    for check in checks:
        data |= check.data
    if not all(check.passed for check in checks):
        notes += _on_a_mismatch(data, pooled)
    if name != "hanabi":
        notes += fairness.SCHEMES[name].caveats
    text += [f"{'Passed' if check.passed else 'FAILED'}: {check.text}" for check in checks]
    return Report(
        {"scheme": name, "result": float(result), **data, "notes": notes},
        "\n".join([*text, *(f"Note: {note}" for note in notes)]),
        passed=all(check.passed for check in checks),
    )


def _on_a_mismatch(data: dict[str, Any], pooled: bool) -> list[str]:
    """The innocent causes of a failed check."""
    if not pooled or data.get("result_matches", True):
        return [MISCOPIED, OTHER_RECIPE]
    if data.get("hash_matches"):  # then no seed was miscopied
        return [f"The hash matches and the result does not. {_OUR_RECIPE}"]
    return [MISCOPIED, _OUR_RECIPE]


def _pooled_inputs(args: Namespace, name: str) -> tuple[list[Any], dict[str, int]]:
    """The seeds, with each one's name and place, or else the combined hash alone."""
    takes = "--server-seed and a --client-seed for each player, or --hash alone"
    given = _given(args)
    for option in given:
        if option not in ("server-seed", "client-seed", "commitment", "hash"):
            raise InputError(f"--{option} is not for {name}, which takes {takes}.")
    _check_filled(args)
    if given == ["hash"]:
        return [args.hash], {}
    for option in ("server-seed", "client-seed"):
        if option not in given:
            raise InputError(f"--{option} is missing. {name} takes {takes}.")
    players = {f"seed of player {n}": n for n in range(1, len(args.client_seed) + 1)}
    return [args.server_seed, *args.client_seed], {"server seed": 0} | players


def _given(args: Namespace) -> list[str]:
    return [o for o in _SEEDED | _CHAINED if getattr(args, o.replace("-", "_")) is not None]


def _check_options(args: Namespace, name: str, own: dict[str, str]) -> None:
    given = _given(args)
    needed = ", ".join(f"--{option}" for option in own if option in _NEEDED)
    for option in given:
        if option not in own:
            raise InputError(f"--{option} is not for {name}, which takes {needed}.")
        if option in ("chain-kind", "max-steps") and "chain-end" not in given:
            raise InputError(f"--{option} is for walking a chain. Give --chain-end as well.")
    for option in own:
        if option in _NEEDED and option not in given:
            raise InputError(f"--{option} is missing. {name} takes {needed}.")
    _check_filled(args)


def _check_filled(args: Namespace) -> None:
    for option in ("server-seed", "hash", "commitment", "chain-end"):
        if option in _given(args) and not trimmed(getattr(args, option.replace("-", "_"))):
            raise InputError(f"--{option} is empty, so nothing was checked. Fill it in.")


def _draw(scheme: fairness.Scheme, inputs: list[Any]) -> fairness.Draw:
    is_hash_alone = scheme.pooled and len(inputs) == 1
    return fairness.aviator_hash_draw(*inputs) if is_hash_alone else scheme.draw(*inputs)


def _results(name: str, inputs: list[Any], unrounded: bool = False) -> dict[str, Fraction]:
    """The result by each recipe that an honest game may have used, with the named one first."""
    if name == "hanabi":
        return {name: fairness.replay(load_game(name), *inputs).pay}

    def result(recipe: str, *as_pasted: bool) -> Fraction:
        used = fairness.SCHEMES[recipe]
        rule = (unrounded and used.unrounded) or used.rule
        return rule(_draw(used, [*inputs, *as_pasted]).u)

    scheme = fairness.SCHEMES[name]
    found = {each: result(each) for each in (name, scheme.twin) if each}
    if scheme.chained and tidy_salt(inputs[1]) != inputs[1]:  # a real salt may keep its 0x
        found[f"{name} with the salt as pasted"] = result(name, True)
    return found


def _written(name: str, result: Fraction) -> str:
    return number(result, 2) + "×" * (name != "stake-dice")


def _notes(name: str, inputs: list[Any], texts: dict[str, int]) -> list[str]:
    """Doubts about the texts, each of which is given by its name and its place in the inputs."""

    def note(label: str, place: int) -> str:
        def result(text: str) -> str:
            changed = [*inputs[:place], text, *inputs[place + 1 :]]
            return _written(name, _results(name, changed)[name])

        if not inputs[place]:
            return f"The {label} is empty. It is exact text, so it was used as it is."
        return fairness.pasting_hint(label, inputs[place], result)

    return list(filter(None, (note(label, place) for label, place in texts.items())))


def _one_number(name: str, inputs: list[Any]) -> tuple[Fraction, dict[str, Any], list[str]]:
    scheme = fairness.SCHEMES[name]
    results = _results(name, inputs)
    draw = _draw(scheme, inputs)
    result = results[name]
    if scheme.pooled:
        text = [f"Player {n:<6}{seed}" for n, seed in enumerate(inputs[1:], 1)]
        text.append(f"SHA-512      {draw.digest.hex()}")
    else:
        text = [f"Message      {draw.message}", f"HMAC-SHA256  {draw.digest.hex()}"]
    text += [
        f"Number       u = {draw.number} / 2^{draw.bits} = {float(draw.u):.12f}",
        f"Rule         {scheme.formula}",
        f"Result       {_written(name, result)}",
        *(f"Or           {_written(name, x)} by {by}" for by, x in results.items() if x != result),
    ]
    data = {"digest": draw.digest.hex(), "u": float(draw.u)}
    return result, data | {"results": {by: float(x) for by, x in results.items()}}, text


def _hanabi(inputs: list[Any]) -> tuple[Fraction, dict[str, Any], list[str]]:
    game = load_game("hanabi")
    played = fairness.replay(game, *inputs)
    cells = game.rows * game.columns
    text = []
    spins = []
    for index, spin in enumerate(played.spins):
        first = cells * index
        last = cells * (index + 1) - 1
        title = f"Free spin {index}, multiplier {spin.multiplier}" if index else "Paid spin"
        rows = [list(row) for row in zip(*spin.screen, strict=True)]
        wins = _wins(spin)
        text.append(f"{title} (cursors {first} to {last}): pays {float(spin.pay):g}×")
        text += ["  " + " ".join(f"{symbol:<9}" for symbol in row).rstrip() for row in rows]
        text += [*(f"  {win}" for win in wins), ""]
        spins.append(
            {"cursors": [first, last], "screen": rows, "wins": wins, "scatters": spin.scatters}
            | {"multiplier": float(spin.multiplier), "pay": float(spin.pay)}
        )
    assumptions = [*game.assumptions, _UNTESTED]
    text += ["Assumptions", *(f"- {assumption}" for assumption in assumptions), ""]
    text.append(f"Result  {number(played.pay, 2)}× the stake")
    data = {"version": version(game), "uncapped": float(played.uncapped), "spins": spins}
    return played.pay, data | {"assumptions": assumptions}, text


def _wins(spin: Spin) -> list[str]:
    wins = [f"line {(line or 0) + 1}, {win}" for line, win in spin.wins]
    return wins + [f"{spin.scatters} scatters: {spin.scatter_pay}"] * bool(spin.scatter_pay)


def _check_result(typed: str, name: str, inputs: list[Any], texts: dict[str, int]) -> Report:
    shown = trimmed(trimmed(typed).strip("xX×"))
    results = _results(name, inputs)
    recipes = _giving(shown, name, inputs)
    said = f"The result is {'' if recipes else 'not '}the {shown} that the game showed"
    said += f", by {' and '.join(recipes)}." if recipes and len(results) > 1 else "."
    if not recipes:
        _ask_for_blanks(inputs, texts)
        said += _mended(name, inputs, texts, shown)
    data = {"result_matches": bool(recipes), "result_recipes": recipes, "result_note": said}
    return Report(data, said, bool(recipes))


def _ask_for_blanks(inputs: list[Any], texts: dict[str, int]) -> None:
    """Missing input never fails a round."""
    asked = fairness.missing({label: inputs[place] for label, place in texts.items()})
    if asked:
        raise InputError(asked)


def _giving(shown: str, name: str, inputs: list[Any]) -> list[str]:
    """The recipes that give this result: in cents or, to as many places as it has, unrounded."""
    wanted = exact(shown, "--result")
    places = len(shown.partition(".")[2].rstrip("0"))
    found = [by for by, result in _results(name, inputs).items() if result == wanted]
    if found or places <= 2:
        return found
    slack = max(Fraction(1, 10**places), wanted / 10**13)  # a double's last digits are noise
    unrounded = _results(name, inputs, unrounded=True)
    return [by for by, result in unrounded.items() if abs(result - wanted) < slack]


def _mended(name: str, inputs: list[Any], texts: dict[str, int], shown: str) -> str:
    """Which texts, tidied, would give the result that the game showed."""
    readings = [[x, *tidier(x)] if i in texts.values() else [x] for i, x in enumerate(inputs)]
    for tried in islice(product(*readings), _MOST_TIDYINGS):
        if _giving(shown, name, list(tried)):
            changed = [f"the {k} {tried[i]!r}" for k, i in texts.items() if tried[i] != inputs[i]]
            return f" It would match with {' and '.join(changed)}: check what you pasted."
    return ""


def _check_combined_hash(typed: str, seeds: list[str], texts: dict[str, int]) -> Report:
    same, said = fairness.check_combined_hash(fairness.aviator_draw(*seeds), typed)
    if not same:
        _ask_for_blanks(seeds, texts)
    return Report({"hash_matches": same, "hash_note": said}, said, same)


def _check_commitment(args: Namespace, client_seeds: list[str]) -> Report:
    same, said = fairness.check_commitment(args.server_seed, args.commitment)
    if not same and tidy_hash(args.commitment) in map(fairness.commitment, client_seeds):
        said = "The commitment is of the client seed, not the server seed: the seeds are swapped."
    return Report({"commitment_matches": same, "commitment_note": said}, said, same)


def _check_chain(args: Namespace) -> Report:
    typed = "10000000" if args.max_steps is None else args.max_steps
    limit = _game.count(typed, "--max-steps", 0, 10**9)
    kinds = (args.chain_kind,) if args.chain_kind else ("text", "bytes")
    with progress_line("steps") as progress:
        found, said = fairness.check_chain(args.hash, args.chain_end, limit, kinds, progress)
    if tidy_hash(args.hash) == tidy_hash(args.chain_end):
        raise InputError(said)  # nothing was checked, so the round has not failed
    steps, kind = found or (None, None)
    data = {"chain_matches": bool(found), "chain_steps": steps, "chain_kind": kind}
    text = said if found else f"{said} --max-steps allows a longer walk."
    return Report(data | {"max_steps": limit, "chain_note": said}, text, bool(found))
