from concurrent.futures import ThreadPoolExecutor

import pytest

from readfit.errors import ReadfitError
from readfit.exporting import export
from readfit.preferences import profile_file
from readfit.preferences.importing import import_profile
from readfit.preferences.store import ProfileStore
from readfit.preferences.xml_parser import parse_xml
from tests.preferences.clients import LAPTOP, PAPER_FRAGMENT, SCHEMA, TABLET


def keep(seq, **changes):
    return {"seq": seq, "kind": "keep", "characteristic": "font_size", "to": 18, **changes}


def weight(store):
    with store.reading() as profile:
        return profile.weight(("1", "font_size", 18))


def test_a_retry_counts_once_even_after_a_restart_a_reset_and_an_import(home):
    store = ProfileStore(home)
    store.feedback("c", LAPTOP, [keep(2), keep(1), keep(2)])
    assert ProfileStore(home).feedback("c", LAPTOP, [keep(2), keep(3)]).acked == 3
    assert weight(store) == 3
    store.reset()
    import_profile(store, PAPER_FRAGMENT)
    assert store.feedback("c", LAPTOP, [keep(3)]).acked == 3
    assert weight(store) == 0
    store.feedback("another", LAPTOP, [keep(1)])
    assert weight(store) == 1


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"characteristic": "font_mood"}, "font_mood"),
        ({"characteristic": None}, "needs a characteristic"),
        ({"to": 5000}, "out of range"),
        ({"to": 10**400}, "range"),
        ({"to": "nan"}, "must be a number"),
        ({"to": True}, "$.to"),
        ({"kind": "shrug"}, "shrug"),
        ({"kind": "site_off"}, "needs a site"),
        ({"kind": "zoom"}, "from and to"),
        ({"time": "yesterday"}, "$.time"),
        ({"site": "a.example/private?q=1"}, "host name"),
        ({"characteristic": "font_face", "to": 'x"; } * { display: none'}, "font name"),
        ({"characteristic": "colors", "to": "red; background: url(x)"}, "two colours"),
        ({"characteristic": "alignment", "to": "middle"}, "justify, start"),
    ],
)
def test_a_bad_event_is_settled_with_its_cause_and_changes_nothing(client, changes, cause):
    client.teach()
    before = export(client.store, with_sites=True), client.store.policy()
    receipt = client.store.feedback("c", LAPTOP, [keep(9, **changes)])
    assert (receipt.acked, receipt.rejected[0].seq) == (9, 9)
    assert cause in receipt.rejected[0].cause
    assert (export(client.store, with_sites=True), client.store.policy()) == before


def test_events_with_no_number_hold_up_no_others(client):
    receipt = client.store.feedback("c", LAPTOP, [None, "x", keep("1"), keep(-1), keep(1)])
    assert [one.seq for one in receipt.rejected] == [None] * 4
    assert (receipt.acked, weight(client.store)) == (1, 1)


def test_no_events_add_the_device_and_make_it_the_one_used_last(client):
    client.teach()
    client.store.feedback("c", TABLET, [])
    assert client.store.devices() == [TABLET, LAPTOP]
    assert client.store.policy(None) == client.store.policy("2") != client.store.policy("1")


def test_the_file_on_disk_is_valid(client, home):
    client.teach()
    SCHEMA.assertValid(parse_xml((home / "profile.xml").read_bytes()))


def test_stores_that_share_a_home_lose_none_of_each_others_writes(home):
    stores = [ProfileStore(home), ProfileStore(home)]

    def write(number):
        for seq in range(1, 11):
            stores[number % 2].feedback(str(number), LAPTOP, [keep(seq)])

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(write, range(4)))
    assert [weight(store) for store in stores] == [40, 40]


@pytest.mark.parametrize("damage", [b"", b"<profile><dev", b"\0" * 99, b"<other/>"])
def test_a_damaged_profile_is_set_aside_and_every_acknowledged_write_comes_back(
    client, home, damage
):
    client.teach()
    policy = client.store.policy()
    (home / "profile.xml").write_bytes(damage)
    assert client.store.policy() == policy == ProfileStore(home).policy()
    assert [path.read_bytes() for path in home.glob("profile.damaged-*")] == [damage]
    assert "restored" in client.store.notices[-1]


def test_a_profile_from_a_newer_version_is_left_alone(client, home):
    (home / "profile.xml").write_bytes(b'<profile version="2"/>')
    with pytest.raises(ReadfitError, match="update Readfit"):
        client.teach()
    assert (home / "profile.xml").read_bytes() == b'<profile version="2"/>'


def test_a_write_that_fails_is_not_remembered_so_its_retry_counts(client, monkeypatch):
    def full(path, content):
        raise OSError("No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(profile_file, "replace_file", full)
        with pytest.raises(OSError, match="No space"):
            client.store.feedback("c", LAPTOP, [keep(1)])
    assert weight(client.store) == 0
    client.store.feedback("c", LAPTOP, [keep(1)])
    assert weight(ProfileStore(client.store.home)) == 1
