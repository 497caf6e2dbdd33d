"""What browsers keep in place of the server's password and the operator's key."""

import pytest

from tests.serving import on_one_database

pytestmark = on_one_database

KEY = "an-operators-own-key"


def pass_for(http, password):
    return http.post("/ui/pass", json={"password": password})


def new_table(http, password):
    return http.post("/api/tables", json={"game": "toy", "seats": ["human", "human"], "password": password})


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


@pytest.mark.parametrize(
    ("password", "key", "status"), [("sesame", KEY, 200), ("barley", KEY, 401), ("sesame", f"{KEY}-2", 401)]
)
def test_a_pass_outlives_a_restart_but_not_a_new_password_or_key(open_server, password, key, status):
    """As it depends on the key, the pass alone cannot confirm a guess at the password."""
    with open_server(password="sesame", key=KEY) as http:
        kept = pass_for(http, "sesame").json()["pass"]
    with open_server(password=password, key=key) as http:
        assert new_table(http, kept).status_code == status


def test_asking_for_a_pass_counts_as_a_guess_and_others_guesses_do_not_stop_its_holder(open_server):
    with open_server(password="sesame") as http:
        kept = pass_for(http, "sesame").json()["pass"]
        assert [pass_for(http, "barley").status_code for _ in range(11)] == [401] * 10 + [429]
        assert new_table(http, kept).status_code == 200


def test_a_server_without_a_password_has_no_pass(http):
    assert pass_for(http, "sesame").json() == {"pass": None}


def test_the_labs_pass_needs_the_key_and_opens_only_the_lab(open_server):
    with open_server(key=KEY) as http:
        assert [http.post("/ui/lab/pass", headers=sent).status_code for sent in ({}, bearer("guess"))] == [401, 401]
        kept = bearer(http.post("/ui/lab/pass", headers=bearer(KEY)).json()["pass"])
        assert [http.get(path, headers=kept).status_code for path in ("/ui/lab/runs", "/metrics")] == [200, 401]
        assert http.delete(f"/api/tables/{new_table(http, None).json()['id']}", headers=kept).status_code == 401
