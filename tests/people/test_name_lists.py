import pytest

from games.people.clubs.name_lists import read_list

pytestmark = pytest.mark.once
CLEAN = "Mia Park\nTom Jones\nZoë Adams"


def nicknames(text, **more):
    return [line.nickname for line in read_list(text, **more) if line.nickname]


@pytest.mark.parametrize(
    "pasted",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n\r\n").replace(" ", "\xa0") + "\u200b \r\n",
        CLEAN.replace("\n", "\r").replace("ë", "e\u0308"),
        "Name\n1. Mia Park\n2) Tom Jones\n 10 - Zoë Adams",
        "Class 4b, Tuesday:\n• mia park\n- TOM JONES\n* Zoë Adams (new)",
        "No.\tLast name\tFirst name\tEmail\n1\tPark\tMia\tm@x.org\n2\tJones\tTom\t\n\t\t\t\n3\tAdams\tZoë\t",
        "1\tMia\tPark\n2\tTom\tJones\n3\tZoë\tAdams",
        'Pupils\n"Park, Mia"\nJones, Tom\n"Adams, Zoë"',
        "First name,Last name\nMia,Park\nTom,Jones\nZoë,Adams",
        'First name,Last name,Notes\nMia\t,Park,\nTom,Jones,"nuts; milk"\nZoë,Adams,',
        "Forest School\nExported 3 May\n\nFirst name,Last name,Class\nMia.,Park,4b\nTom,Jones,4b\nZoë,Adams,4b",
        "Summer term\t\nLast name\tFirst name\nPark\tMia\nJones\tTom\nAdams\tZoë",
        "Nachname;Vorname\nPark;Mia\nJones;Tom\nAdams;Zoë",
        'Name\tNotes\r\nMia Park\t"nuts\nsays ""hi""\nmilk"\r\nTom Jones\t\r\n"Zoë\nAdams"\t\r\n',
        'First name,Last name,Notes\nMia,Park,"leaves early,\nwith Ben"\nTom,Jones,\nZoë,Adams,"late\nat times"',
        '"Mia\nPark"\nTom Jones\nZoë Adams',
        '"Mia Park\nTom Jones\nZoë Adams"\r\n',
        "Mia Park, Tom Jones; Zoë Adams",
        '"Mia Park\nTom Jones <tom@example.org>\nZoë Adams ⭐',
    ],
)
def test_a_list_as_people_paste_it_gives_the_same_nicknames(pasted):
    assert nicknames(pasted) == ["Mia", "Tom", "Zoë"]


def test_children_of_one_name_are_told_apart():
    pasted = "Mia Park\nMia Lee\nMia Lund\nTom\ntom\nBen Ray\nComputer"
    assert nicknames(pasted, taken=["ben"]) == ["Mia P", "Mia L", "Mia 2", "Tom", "Tom 2", "Ben R", "Computer 2"]


def test_a_heading_is_shown_but_makes_no_account():
    assert [(line.pasted, line.nickname) for line in read_list("الاسم\n١. ليلى حسن")] == [
        ("الاسم", ""),
        ("١. ليلى حسن", "ليلى"),
    ]
