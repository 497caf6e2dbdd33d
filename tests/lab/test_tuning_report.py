import re

from tests.lab.test_reports import titles, undrawn

__all__ = ["undrawn"]


def test_a_searchs_report_has_its_target_and_every_trial_with_the_winner_first(lab, undrawn, tmp_path):
    """A gift changes no game's length, so all trials tie and the least change wins."""
    lab("tune coin --bots random --set gift=2 --vary gift=0..3 --target days=9..10 --games 20 --report r.html")
    page = (tmp_path / "r.html").read_text("utf-8")
    assert titles(page)[1] == "How far each trial was off"
    assert "The target is 9.00 to 10.00: missed." in page
    trials = re.findall(
        r'"row">(\d)</th><td>[\d.]+(, chosen)?<', page.partition('id="trials"')[2].partition("</table>")[0]
    )
    assert (trials[0], sorted(trials[1:])) == (("2", ", chosen"), [("0", ""), ("1", ""), ("3", "")])
