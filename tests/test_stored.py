"""Which settings get a stored view, and the names under which answers are kept."""

from book.site import answers, markup, stored
from gamemath.explore import Explainer, Seed, Slider, Text, View, frontend
from gamemath.explore.frontend import Poll


def described(presets=None, **controls):
    return frontend.described(Explainer(lambda **_: View(), controls, presets=presets))


def slider(stops, **options):
    return Slider("n", 0, 999, start=0, step=1, stops=range(stops), **options)


def test_every_mixture_in_sight_is_stored_even_after_a_preset_sets_a_folded_control():
    card = described({"P": {"b": 77}}, a=slider(3), b=slider(70, more=True), c=slider(3))
    found = stored.settings(card)
    assert stored.is_whole(card) and len(found) == 2 * 3 * 3 + 69
    assert {"a": "2", "b": "77", "c": "1"} in found and {"b": "2"} in found


def test_a_folded_control_joins_the_mixtures_if_there_is_room_but_a_folded_seed_does_not():
    found = stored.settings(described(a=slider(4), b=slider(3, more=True), c=Seed(more=True)))
    assert {"a": "3", "b": "2"} in found and {"c": "2"} in found
    assert len(found) == 4 * 3 + 2


def test_too_many_mixtures_or_a_box_of_text_leave_only_single_moves():
    card = described(a=slider(30), b=slider(30))
    assert not stored.is_whole(card) and len(stored.settings(card)) == 59
    assert not stored.is_whole(described(a=Text("t")))
    assert stored.is_whole(described(a=Text("t", more=True), b=slider(60), seed=Seed()))


def test_rewording_a_question_changes_neither_its_name_nor_its_values():
    html = markup.question(Poll({"New words": "a", "Others": "b"}, "Others"))
    released, fresh = (answers.named(html, "crash", cell) for cell in ("9147b4a7", "abc"))
    assert 'data-question="95a75f07fec7"' in released and 'value="2×"' in released
    assert 'data-question="abc"' in fresh and 'value="1"' in fresh


def test_views_are_made_again_only_when_a_cards_code_data_or_start_changes(monkeypatch, tmp_path):
    monkeypatch.setenv("GAMEMATH_VIEWS", str(tmp_path))
    runs = []

    def card(a, data):
        runs.append(a)
        return View(f"{a * data}")

    one, two = (Explainer(card, {"a": slider(3)}, data=lambda n=n: n) for n in (1, 2))
    first = stored.kept(one, "code", "start")
    assert stored.kept(one, "code", "start") == first and runs.count(2) == 1
    assert stored.kept(one, "other code", "start") == first and runs.count(2) == 2
    assert stored.kept(two, "code", "start") != first
    assert stored.kept(one, "code", "other start") == first and runs.count(2) == 4


def test_a_card_gets_new_views_when_a_file_that_it_reads_changes(monkeypatch, tmp_path):
    monkeypatch.setenv("GAMEMATH_VIEWS", str(tmp_path))
    outside = tmp_path / "outside.txt"
    card = Explainer(lambda a: View(f"{a} {outside.read_text()}"), {"a": slider(3)})

    def views(text):
        outside.write_text(text)
        return markup.explainer(card, "code").split(" data-views>")[1].split("</script>")[0]

    assert views("one") != views("two")
