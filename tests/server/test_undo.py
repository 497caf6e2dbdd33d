from tests.serving import Table


def same_position(one, other):
    return (one["view"], one["legal"]) == (other["view"], other["legal"])


def test_undo_goes_back_over_own_actions_and_no_prompt_comes_back(table):
    seat = table.due()
    seen = [table.look(seat), table.play(seat, "end"), table.play(seat, "lay c3")]
    undone = [table.command(seat, "undo").json() for _ in range(2)]
    assert same_position(undone[0], seen[1])
    assert same_position(undone[1], seen[0])
    assert len({look["prompt"] for look in seen + undone}) == 5
    assert table.command(seat, "undo").status_code == 409
    assert table.act(seat, "survey c3", seen[0]["prompt"]).status_code == 409


def test_undo_stops_at_a_reveal(table):
    seat = table.due()
    surveyed = table.play(seat, "survey c3")
    table.play(seat, "end")
    assert same_position(table.command(seat, "undo").json(), surveyed)
    refusal = table.command(seat, "undo")
    assert refusal.status_code == 409
    assert "revealed" in refusal.json()["detail"]


def test_a_card_laid_stands_because_the_next_was_drawn(table):
    seat = table.due()
    table.play(seat, table.play(seat, "end", "lay c3")["legal"][0])
    assert table.command(seat, "undo").status_code == 409


def test_nobody_can_undo_anothers_move(table):
    seat = table.due()
    table.play(seat, "end")
    assert [table.command(other, "undo").status_code for other in (1 - seat, None)] == [409, 401]


def test_others_independent_moves_do_not_stand_in_the_way_and_are_kept(http):
    table = Table(http, ["human"] * 3, "toy")
    start = table.look(0)
    table.play(0, "bid 1")
    table.play(1, "bid 2")
    table.play(0, "seal")
    others = [table.play(1, "reroll"), table.play(2, "bid 3")]

    assert table.command(0, "undo").json()["legal"] == ["seal", "reroll"]
    assert same_position(table.command(0, "undo").json(), start)
    for seat, before in zip((1, 2), others, strict=True):
        assert table.look(seat) | {"step": 0} == before | {"step": 0}

    assert table.command(1, "undo").status_code == 409  # it rolled
    assert table.command(2, "undo").json()["view"]["bid"] == 0
    assert same_position(table.look(0), start)
    assert same_position(table.look(1), others[0])


def test_undo_stops_when_the_phase_closes_and_when_another_seat_answers(http):
    table = Table(http, game="toy")
    for seat in (0, 1):
        table.play(seat, "bid 1", "seal")
    assert [table.command(seat, "undo").status_code for seat in (0, 1)] == [409, 409]

    table.play(0, "cash in")
    asked = table.look(1)["prompt"]
    assert table.command(0, "undo").status_code == 200
    table.play(0, "cash in")
    assert table.act(1, "block", asked).status_code == 409
    table.play(1, "block")
    assert table.command(0, "undo").status_code == 409


def test_an_undo_that_names_its_prompt_cannot_be_doubled(table):
    seat = table.due()
    prompt = table.play(seat, "end", "lay c3")["prompt"]
    assert [table.command(seat, "undo", prompt=prompt).status_code for _ in range(2)] == [200, 409]
    assert table.look()["view"]["phase"] == "lay"
