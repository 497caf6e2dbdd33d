import pytest

from startable.kit.drawing.phrases import capital, counted, listed, percent


@pytest.mark.parametrize(
    ("count", "noun", "words"),
    [
        (1, "hex", "1 hex"),
        (0, "hex", "0 hexes"),
        (2, "research box", "2 research boxes"),
        (2, "supply", "2 supplies"),
        (2, "day", "2 days"),
        (3, "die", "3 dice"),
        (3, "blue die", "3 blue dice"),
        (2, "switch", "2 switches"),
        (1000, "game", "1,000 games"),
    ],
)
def test_a_count_takes_the_right_plural(count, noun, words):
    assert counted(count, noun) == words


@pytest.mark.parametrize(
    ("chance", "words"),
    [(0, "0%"), (-1e-12, "0%"), (1 / 1296, "1%"), (1 / 3, "33%"), (1295 / 1296, "99%"), (1 - 1e-12, "100%")],
)
def test_only_a_certainty_reads_as_one(chance, words):
    assert percent(chance) == words


def test_a_list_reads_as_a_sentence():
    assert [listed("abc"[:length]) for length in range(4)] == ["", "a", "a and b", "a, b and c"]
    assert capital(listed(["the EMP", "Wild Bill"], "or")) == "The EMP or Wild Bill"
