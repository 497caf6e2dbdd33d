import re

import segno

PICTURE = "/ui/games/masseffect/resume.svg"


def modules(svg):
    return re.findall(r' d="([^"]+)"', svg)


def test_a_saved_games_qr_code_holds_a_link_to_the_form(open_server):
    with open_server(network_url="http://192.168.1.5:8642/") as http:
        picture = http.get(PICTURE, params={"code": "ME1-AAAAA"})
    link = segno.make("http://192.168.1.5:8642/games/masseffect/new#code=ME1-AAAAA", error="l", micro=False, mask=2)
    assert picture.headers["content-type"] == "image/svg+xml"
    assert modules(picture.text) == modules(link.svg_inline(light="#fff", border=3)) != []


def test_without_an_address_for_phones_the_picture_says_how_to_get_one(open_server):
    with open_server() as http:
        assert "--lan" in http.get(PICTURE, params={"code": "ME1-AAAAA"}).text


def test_anything_but_one_option_and_its_code_is_refused(open_server):
    with open_server() as http:
        for query in ("", "other=A", "code=", "code=<b>", "code=A&code=B", "code=" + "A" * 601):
            refusal = http.get(f"{PICTURE}?{query}")
            assert (refusal.status_code, "one option of Mass Effect" in refusal.text) == (422, True), query
