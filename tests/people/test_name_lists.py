import pytest

from games.people.clubs.name_lists import Place, lines_of, nicknames_of, pieces_of, rows_of

pytestmark = pytest.mark.once
CLEAN = "Mia Park\nTom Jones\nZoë Adams"


def read(text, pressed, **more):
    """As a leader who presses the first piece that reads `pressed`."""
    rows = rows_of(lines_of(text))
    first = next(
        Place(down, across, number)
        for down, row in enumerate(rows)
        for across, cell in enumerate(row)
        for number, piece in enumerate(pieces_of(cell))
        if piece.casefold() == pressed.casefold()
    )
    return nicknames_of(rows, first, **more)


def nicknames(text, pressed="Mia", **more):
    return [line.nickname for line in read(text, pressed, **more) if line.nickname]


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
        "PARK Mia\nJONES Tom\nADAMS Zoë",
        "Park, Mia\nJones, Tom\nAdams, Zoë",
        "Name\tClass\nMia Park\t4B\nName\tClass\nTom Jones\t4B\nZoë Adams\t4B\nTotal 3",
        '"Mia Park\nTom Jones <tom@example.org>\nZoë Adams ⭐',
    ],
)
def test_a_list_as_people_paste_it_gives_the_same_nicknames(pasted):
    assert nicknames(pasted) == ["Mia", "Tom", "Zoë"]


def test_children_of_one_name_are_told_apart():
    pasted = "Mia Park\nMia Lee\nMia Lund\nTom\ntom\nBen Ray"
    assert nicknames(pasted, taken=["ben"]) == ["Mia P", "Mia Le", "Mia Lu", "Tom", "Tom 2", "Ben R"]


@pytest.mark.parametrize(
    ("pasted", "pressed", "given"),
    [
        ("Surname\tForename\tReg\nOkafor\tAda\t4B\nLind\tBo\t4B", "Ada", ["Ada", "Bo"]),
        ("Legal Surname,Preferred Forename,DOB\nOkafor,Ada,01/02/2016\nLind,Bo,03/04/2016", "Ada", ["Ada", "Bo"]),
        ("Student ID\tLast\tFirst\nS100\tOkafor\tAda\nS101\tLind\tBo", "Ada", ["Ada", "Bo"]),
        ("last_name,first_name\nOkafor,Ada\nLind,Bo", "Ada", ["Ada", "Bo"]),
        ("Cognome\tNome\nRossi\tGiulia\nBianchi\tMarco", "Giulia", ["Giulia", "Marco"]),
        ("Nombre\tCurso\nGarcía López, Inés\t4º\nRuiz Díaz, Juan Carlos\t4º", "Inés", ["Inés", "Juan Carlos"]),
        ("5B\tAda Okafor\n5B\tBo Lind", "Ada", ["Ada", "Bo"]),
        ("5B Ada Okafor\n5B Bo Lind", "Ada", ["Ada", "Bo"]),
        ("Ada,Okafor,4B\nBo,Lind,4B", "Ada", ["Ada", "Bo"]),
        ("Mia Holt\tF\nMia Ward\tF", "Mia", ["Mia H", "Mia W"]),
        ("Holt\tMia\tF\nWard\tMia\tF", "Mia", ["Mia H", "Mia W"]),
        ("Class 4B 2026/27\nName\nAda Okafor\nBo Lind\nTotal: 2", "Ada", ["Ada", "Bo"]),
        ("Okafor\tMary Ann\nLind\tBo\nRay\tAl", "Mary", ["Mary Ann", "Bo", "Al"]),
        ("Jean Pierre DE LA TOUR\nAJ Smith\nAnne-Sophie MARTIN", "Jean", ["Jean Pierre", "AJ", "Anne-Sophie"]),
        ("LE GALL Marie Claire\nDUPONT Léo", "Marie", ["Marie Claire", "Léo"]),
        ("Nguyễn Văn An\nTrần Thị Mai", "An", ["An", "Mai"]),
        ("الاسم\n١. ليلى حسن\n٢. عبد الله حسن\n٣. نور الدين علي", "ليلى", ["ليلى", "عبد الله", "نور الدين"]),
        ("姓名\n王小明\n李华", "小", ["小明", "华"]),
        ("김민준\n이서연", "민", ["민준", "서연"]),
        ("山田\u3000太郎\n佐藤 さくら", "太郎", ["太郎", "さくら"]),
        ("สมศักดิ์ ใจดี\nน้อย รักไทย", "สมศักดิ์", ["สมศักดิ์", "น้อย"]),
        ("प्रिया शर्मा\nשָׂרָה כהן", "प्रिया", ["प्रिया", "שָׂרָה"]),
        ("YILMAZ\tALİ\nИВАНОВА\tОЛЬГА", "ALİ", ["Ali", "Ольга"]),
        ("Jones Amy 03/04/2016 asthma\nWard Ben 04/04/2016\nKing Dan 05/05/2016 ADHD", "Amy", ["Amy", "Ben", "Dan"]),
        ("Ward Ben\nLee Cara epilepsy\nKing Dan ADHD", "Ben", ["Ben", "Cara"]),
        ("DUPONT Léa 03/04/2016 PAI asthme\nROY Marie Claire PAI arachide", "Léa", ["Léa", "Marie Claire"]),
        ("Amy   Jones   Nut allergy\nMary Ann   Ward   Asthma\nBo   Lind   None", "Amy", ["Amy", "Mary Ann", "Bo"]),
        ("Иванов Иван Петрович\nПетрова Анна Сергеевна", "Иван", ["Иван", "Анна"]),
        ("1\tOkafor\tAda\n2\tLind\tBo\nTotal\t2\tpupils", "Ada", ["Ada", "Bo"]),
        ("Mohammed Khan\nMohammed Kaya", "Mohammed", ["Mohammed Kh", "Mohammed Ka"]),
        ("Fox1\nFox2", "Fox1", ["Fox1", "Fox2"]),
    ],
)
def test_a_register_gives_each_childs_given_name_whole(pasted, pressed, given):
    assert nicknames(pasted, pressed) == given


def test_a_line_that_could_be_read_another_way_is_marked():
    lines = read("Ada Okafor\nMary Ann Smith\nBo Lind\nAl Ray\nTotal: 4", "Ada")
    assert [(line.pasted, line.nickname) for line in lines if line.is_doubtful] == [
        ("Mary Ann Smith", "Mary"),
        ("Total: 4", ""),
    ]


def test_an_empty_cell_between_runs_of_spaces_shifts_no_note_into_a_nickname():
    table = [
        ("Surname", "First name", "Notes"),
        ("Schulz", "Lena", "nut allergy"),
        ("Meyer", "Paul", ""),
        ("Krause", "", "Epilepsy"),
        ("", "Noah", "Diabetes"),
        ("Braun", "", ""),
    ]
    lined_up = read("\n".join(f"{one:12}{two:13}{three}".rstrip() for one, two, three in table), "Lena")
    assert [line.nickname for line in lined_up] == ["Lena", "Paul", "", "Noah", ""]
    assert [line.is_doubtful for line in lined_up] == [False, False, True, False, True]
    ragged = read("\n".join("  ".join(filter(None, row)) for row in table), "Lena")
    assert [line.is_doubtful for line in ragged] == [False, True, True, True, True]
