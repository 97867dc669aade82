from engine.topics.puzzle import row_tables, rule
from tests.seeing import colour_at, labels, nearest_of


def test_clicks_add_rows_until_one_is_refused_and_take_them_out_again(app):
    app.open("puzzle")
    for row in range(4):
        app.click("offer", f"row {row}")
    assert app.readouts["table"] == ["○○○", "○○●", "○●○"]
    assert app.headline == "○●● is refused: it would shatter 2 points"
    assert app.state.clash.columns == (1, 2)
    app.click("table", "row 0").click("offer", "row 3")
    assert app.readouts["table"] == ["○○●", "○●○", "○●●"]
    assert app.tool("clear").readouts["rows"] == 0


def test_a_stuck_student_is_told_so_and_a_hint_names_a_row_to_take_out(app):
    app.open("puzzle", "stuck")
    table = app.state.table
    larger = (row_tables.cells([*table, row], 4) for row in set(range(16)) - set(table))
    assert not any(rule.allowed(each, 3) for each in larger)
    assert app.headline == "Stuck at 10 rows, but a better table has 11"
    assert app.tool("hint").remark.startswith("Hint: remove")


def test_the_triangle_picks_a_puzzle_and_every_row_of_eight_points_can_be_reached(app):
    app.open("puzzle").tab.stage.panels.toggle("triangle")
    app.settle().click("triangle", "B(8, 4)")
    assert app.readouts["most_rows"] == 93
    app.click("offer", "page 8").click("offer", "row 255")
    assert app.readouts["table"] == ["●" * 8]
    assert app.set("break_point", 9).go_to(256).look(1024, 768, True).layout_faults() == []


def test_a_row_is_drawn_as_it_is_written(app):
    app.open("puzzle").click("offer", "row 4")
    assert app.readouts["table"] == ["●○○"]
    box = next(each.box for each in app.plot("table").targets if each.name == "row 4")
    seen = (colour_at(app, "table", box.at(share, 0.5)) for share in (1 / 6, 1 / 2, 5 / 6))
    assert [nearest_of(app, each, 1, ("ink", "paper")) for each in seen] == [
        "ink",
        "paper",
        "paper",
    ]


def test_rows_on_offer_are_washed_as_in_or_refused(app):
    app.open("puzzle").go_to(4)
    tiles = {each.name: each.box for each in app.plot("offer").targets}
    for row, wash in ((1, "good"), (3, "impossible"), (7, "paper")):
        seen = colour_at(app, "offer", tiles[f"row {row}"].at(0.3, 0.9))
        assert nearest_of(app, seen, 0.17, ("good", "impossible", "paper")) == wash


def test_the_answer_is_nowhere_until_no_more_rows_fit(app):
    def told():
        rows = app.tab.side.readouts.rows
        return any("37" in each.text for each in app.written()), "37" in [r.value for r in rows]

    app.open("puzzle", "eight-points")
    assert (told(), app.readouts["most_rows"]) == ((False, False), 37)
    app.go_to(20)
    assert told() == (False, False)
    app.go_to(256)
    assert told() == (True, True)


def test_an_empty_table_shows_the_forbidden_columns_until_a_row_is_added(app):
    said = labels(app.open("puzzle"), "table")
    assert "✖ not allowed" in said
    assert (
        sum(each.startswith("x") for each in said) == 3 + 2
    )  # the table's, and the forbidden pair
    assert "✖ not allowed" not in labels(app.click("offer", "row 0"), "table")
