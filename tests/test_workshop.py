"""The workshop shows a reader's own game, and what it offers to download is that game."""

import json
import re
from fractions import Fraction
from html import unescape
from urllib.parse import unquote

import pytest

from book.tools import chapters
from gamemath import InputError
from gamemath.cli import main
from gamemath.explore import _export, _widget_text, _widgets
from gamemath.explore.frontend import drawing
from gamemath.explore.workshop import THREE_BELLS, stops_named
from gamemath.files import parse_game, read_game
from gamemath.files.bets import read_bet
from gamemath.slot import rtp

TABLE = "bell\t1\tbell\t1\tBell\t2\nplum\t2\tlemon\t2\tplum\t0,5\ncherry\t3\tcherry\t3\tcherry\t3\n"


@pytest.fixture(scope="module")
def explainers():
    return {explainer.name: explainer for explainer, _ in chapters.explainers("workshop")}


def downloaded(view):
    html = drawing(view)["html"]["parts"]
    text = unquote(re.search(r'href="data:[^,]*,([^"]*)"', html)[1])
    assert unescape(re.search(r"<textarea[^>]*>\n([^<]*)", html)[1]) == text
    return text


def test_a_download_reproduces_the_view(explainers, tmp_path, capsys):
    view = explainers["bench"](game="# my note\n" + THREE_BELLS, reels=TABLE)
    (tmp_path / "my-slot.toml").write_text(text := downloaded(view), "utf-8")
    assert text.startswith("# my note\n")
    assert main(["passport", str(tmp_path / "my-slot.toml"), "--json"]) == 0
    out, err = capsys.readouterr()
    assert json.loads(out)["version"][:12] in repr(view)
    assert json.loads(out)["rtp"] == view.figures["rtp"]
    assert "Symbols that pay nothing: 'lemon'" in err


def test_the_table_printed_in_the_chapter_can_be_pasted(explainers):
    table = re.search(
        r"```text\n(Reel.*?)```", "".join(chapters.cells("workshop", "markdown")), re.S
    )
    assert explainers["bench"](reels=table[1]).figures["rtp"] == pytest.approx(1046 / 1100)


def test_the_tuned_file_has_the_rtp_shown(explainers):
    view = explainers["tuner"](game=read_game("hot-roll").text, movable="blank on reel 1")
    assert float(rtp(parse_game(downloaded(view)))) == view.figures["rtp"]
    assert view.figures["rtp"] == pytest.approx(0.95, abs=0.001)


def test_a_target_out_of_reach_gives_the_range(explainers):
    said = repr(explainers["tuner"](movable="plum on reel 1", target=0.7))
    low, high = (100 * (6.59 + 1.2 * plums) / (8 + plums) for plums in (1, 1000))
    assert f"Out of reach. These weights give RTPs from {low:.2f}% to {high:.3f}%" in said


def test_a_large_game_gets_its_rtp_and_a_way_on(explainers):
    view = explainers["bench"](game=read_game("hanabi").text)
    assert view.figures["rtp"] == pytest.approx(0.95807233, abs=1e-8)
    assert "gamemath passport my-slot.toml" in repr(view)


def test_names_stay_text(explainers):
    game = THREE_BELLS.replace("plum", '"=1+1"').replace('""', '"').replace("blank", "<i x>")
    game = game.replace("Three bells", "</textarea><i x>")
    for view in (explainers["bench"](game=game), explainers["tuner"](game=game)):
        assert "<i x>" not in "".join(drawing(view)["html"].values()) + _export.tables(view, {})
        assert not re.search(r"(?m)(^|,)\"?=", _export.as_csv(view, {}))


def test_naming_the_weights_that_may_move():
    game = parse_game(THREE_BELLS)
    assert len(stops_named(game, "All")) == 12
    assert stops_named(game, "reel 2") == [(1, stop) for stop in range(4)]
    assert stops_named(game, "Bell, blank on reel 3") == [(0, 0), (1, 0), (2, 0), (2, 3)]
    for typed in ("", "lemon", "reel 0", "reel 4"):
        with pytest.raises(InputError):
            stops_named(game, typed)


def test_a_renamed_game_shows_its_new_name(explainers):
    for name in ("Three bells", "Other bells"):
        view = explainers["bench"](game=THREE_BELLS.replace("Three bells", name))
        assert f"Passport: {name}" in repr(view)


def explainer(name):
    return next(e for e, _ in chapters.explainers("workshop") if e.name == name)


def test_the_tuner_shows_what_the_player_gets_under_a_cap():
    view = explainer("tuner")(game="cap = 100\n" + THREE_BELLS)
    assert view.figures["rtp"] == pytest.approx(0.86, abs=0.001)
    in_sight = drawing(view)["html"]["parts"]
    assert "The cap spoils it" in in_sight and "gm-green" not in in_sight
    assert "Within" in repr(explainer("tuner")(game="cap = 200\n" + THREE_BELLS))


def test_in_jupyter_there_is_one_game_and_a_template_can_be_undone(monkeypatch):
    monkeypatch.setattr(_widget_text, "_shared", {})
    bench, tuner = (_widgets.Panel(explainer(name)) for name in ("bench", "tuner"))
    bench.fields["reels"].set("bell,bell,bell\n" + "plum,plum,blank\n" * 5)
    mine = tuner.fields["game"].get()
    assert rtp(parse_game(mine)) == Fraction(200, 216) and "Stops on each" in repr(bench.view)
    tuner.offers.children[0].click()
    assert bench.view.figures["rtp"] == pytest.approx(0.95, abs=0.001)
    assert bench.fields["reels"].get() == ""
    for template in ("Five lines", "Three bells"):
        bench.buttons[template].click()
    bench.fields["game"].row.children[-1].children[1].value = 2
    assert tuner.fields["game"].get() == mine


def test_an_answer_holds_for_its_own_bet_only():
    own, table = explainer("own_bet"), "3/2, 1/4\n0, 3/4"
    (asked,) = own(table=table)._parts
    ((_, before),) = asked._menus()
    assert own(table=table, column=before + "odds").figures["house_edge"] == 3 / 8
    assert own(table=table, column=before + "back").figures["house_edge"] == 5 / 8
    for column in (before + "odds", "1-2/2net"):
        roulette = own._run(own._presets["European roulette"] | {"column": column})
        assert roulette.figures["house_edge"] == pytest.approx(1 / 37)
    assert own(table="36, 1/37", column=before + "odds").figures["house_edge"] > 0


def test_a_link_with_an_older_choice_asks_again():
    view = explainer("own_bet")(table="35, 1/37", column="1-2/2net")
    assert not view.figures and "choose again" in repr(view)


def test_the_card_shows_every_row_and_the_rest():
    said = repr(explainer("own_bet")(table="Jackpot 30 1/100\nSmall 5 5/100\n2 20/100"))
    rows = ["Jackpot 30 | 30× | 1%", "Small 5 | 5× | 5%", "2 | 2× | 20%", "The rest | 0× | 74%"]
    assert "\n".join(rows) in said


def test_in_jupyter_a_question_takes_one_press():
    panel = _widgets.Panel(explainer("own_bet"))
    panel.fields["table"].set("Rs 2 crore, 1 in 9,000,000\nRs 5 lakh, 1 in 900,000")
    price, use = panel.offers.children
    assert not panel.view.figures
    price.value = "10"
    use.click()
    assert panel.view.figures["house_edge"] == pytest.approx(13 / 18)


def test_in_jupyter_a_second_paste_offers_to_replace_the_first(monkeypatch):
    monkeypatch.setattr(_widget_text, "_shared", {})
    bench = _widgets.Panel(explainer("bench"))
    first, second = "bell,bell,bell\nplum,plum,cherry\n", "plum,plum,plum\nbell,cherry,blank\n"
    for text in (first, first + second):
        bench.fields["reels"].set(text)
    assert bench.fields["reels"].get() == first
    bench.fields["reels"].row.children[-1].children[1].click()
    assert bench.view.figures["rtp"] == 30 / 8


def test_a_slip_gets_no_figure_until_it_is_meant(explainers):
    game = THREE_BELLS.replace('"plum"', '"plun"', 1)
    for card in (explainers["bench"], explainers["tuner"]):
        doubt, offer = card(game=game)._parts
        assert "'plun' pays nothing, but looks like 'plum'" in doubt.text
        assert not card(game=game).figures and card(**offer.texts).figures


def test_a_slow_count_does_not_hold_back_the_edge():
    own, table = explainer("own_bet"), "1.9237, 0.3\n1.4111, 0.2\n0.3719, 0.2\n0, 0.3"
    view = own(table=table, rounds=60)
    assert view.figures["house_edge"] == pytest.approx(0.06629) and view.figures["ahead"] is None
    assert "Count it" in repr(view) and own(table=table, rounds=3).figures["ahead"] > 0


@pytest.mark.parametrize(
    "pays",
    [
        "bell.1 = 1.5\nplum.1 = 1.5\ncherry.1 = 1.5",
        "bell.3 = 900",
        "bell.1 = 5.4\nplum.1 = 0.4\ncherry.1 = 0.4\nblank.1 = 0.4",
    ],
)
@pytest.mark.parametrize("tolerance", [0.001, 0.0001])
def test_the_challenges_answers_can_be_tuned(pays, tolerance):
    view = explainer("tuner")(game=THREE_BELLS.split("bell =")[0] + pays, tolerance=tolerance)
    assert view.figures["house_edge"] == pytest.approx(0.05, abs=tolerance + 1e-12)


def test_the_example_bets_follow_from_their_rules():
    own, tie = explainer("own_bet"), Fraction(8 * 4 - 1, 8 * 52 - 1)
    colour = 1 - 0.98 * sum([2, 2, 2, 2, 1.5, 0, 0, 0, 0, 0]) / 10
    edges = [own._run(typed).figures["house_edge"] for typed in own._presets.values()]
    assert edges == pytest.approx([1 - 2 * (5 / 6) / 2, 1 / 37, tie / 2, colour])
    assert own(table="3, 1/4\n1, 1/4\n0, 1/2", rounds=2).figures["ahead"] == pytest.approx(7 / 16)


def test_colour_prediction_names_its_assumption_and_can_be_counted_to_the_end():
    own = explainer("own_bet")
    table = own._presets["Colour prediction"]["table"]
    assert "ten digits are equally likely" in " ".join(re.findall("# (.*)", table))
    assert 1 - read_bet(table).mean() == Fraction(69, 1000)
    assert own(table=table, rounds=1).figures["ahead"] == 0.5
    assert 0 < own(table=table, rounds=1000).figures["ahead"] < 0.02


@pytest.mark.parametrize("symbol", ["bell", "plum", "cherry", "blank"])
def test_the_average_ticket_is_the_rtp_of_the_game_file(symbol):
    for weight in range(13):
        view = explainer("one_weight")(symbol=symbol, weight=weight)
        game = parse_game(THREE_BELLS).with_weight(symbol, weight, reel=0)
        marks = view.charts[0]._data["marks"]
        tickets = [y for mark in marks if mark["kind"] in ("bars", "points") for y in mark["y"]]
        assert len(tickets) == sum(game.reels[0].weights)
        assert [view.figures["rtp"], sum(tickets) / len(tickets)] == pytest.approx([rtp(game)] * 2)


@pytest.mark.parametrize(
    ("name", "typed", "needed"),
    [
        ("bench", {"reels": TABLE}, ["data-offer", "Download this game", "lemon"]),
        ("bench", {"game": read_game("hanabi").text}, ["gamemath passport"]),
        ("tuner", {}, ["Take the tuned game", "Download the tuned game", "Within"]),
        ("own_bet", {"table": "2, 1/2\n0, 1/2"}, ["It keeps nothing"]),
    ],
    ids=["pasted", "large", "tuned", "no edge"],
)
def test_a_form_shows_its_price_and_its_warnings_and_folds_the_rest(name, typed, needed):
    html = drawing(explainer(name)(**typed))["html"]
    assert html["figures"].count("data-figure=") == 2 and "house_edge" in html["figures"]
    assert (html["picture"] + html["parts"]).count("gm-block") == 1
    assert all(words in html["parts"] for words in needed)


def test_choosing_a_symbol_gives_it_its_designed_weight():
    card = explainer("one_weight")
    for symbol in ("bell", "plum", "cherry", "blank"):
        view = card._run({"symbol": symbol} | card._set_by("symbol", symbol))
        assert view.figures["rtp"] == pytest.approx(0.899)
        assert "Average\n0.899" in [mark["label"] for mark in view.charts[0]._data["marks"]]


@pytest.mark.parametrize(
    ("pay", "back", "kept"), [("899.6", "89.96", "10.04"), ("899.96", "89.996", "10.004")]
)
def test_a_price_near_a_round_one_is_not_shown_as_round(pay, back, kept):
    game = THREE_BELLS.split("bell =")[0] + f"bell.3 = {pay}"
    for view in (explainer("bench")(game=game), explainer("tuner")(game=game, target=0.9)):
        assert f"House edge: {kept}%\nRTP: {back}%" in repr(view)
        assert not re.search(r"(?<![\d.])[19]0%", repr(view).partition("Passport")[0])
    shown = repr(explainer("own_bet")(table=f"{pay}, 1/1000\n0, 999/1000"))
    assert f"House edge: {kept}%" in shown and f"keeps {kept} of every 100" in shown


def test_the_model_of_a_bet_equals_the_library():
    average_net = chapters.run("workshop").names["average_net"]
    for typed in explainer("own_bet")._presets.values():
        bet = read_bet(typed["table"])
        assert average_net(bet) == bet.mean() - 1


def test_pays_that_round_alike_keep_all_their_chance():
    view = explainer("own_bet")(table="2.00001, 1/4\n2.00002, 1/4\n0, 1/2", rounds=1)
    assert view._parts[-1].values == {"Pays 0×": 0.5, "Pays 2×": 0.5}


@pytest.mark.parametrize(
    ("name", "old", "new", "edge"),
    [
        ("one_weight", "200 *", "100 *", 0.201),
        ("own_bet", "return pay - 1", "return pay * 98 / 100 - 1", 1 - 0.98 * 5 / 6),
    ],
)
def test_a_card_follows_the_change_that_its_model_suggests(name, old, new, edge):
    source = next(source for e, source in chapters.explainers("workshop") if e.name == name)
    names = {}
    exec(source.replace(old, new, 1), names)
    card = names[name]
    assert card().figures["house_edge"] == pytest.approx(edge)
    assert card().charts[0]._sheet() != explainer(name)().charts[0]._sheet()
    for typed in card._presets.values():
        assert card._run(typed).figures["ahead"] > 0
