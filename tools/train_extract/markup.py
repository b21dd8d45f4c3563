"""Made-up values, and the markup with which a document says where its fields are."""

import random
import re
from collections.abc import Callable, Iterator

Lines = Iterator[str]
Document = Callable[[], Lines]
rng = random.Random()
DOCUMENTS: list[Document] = []
FIELD = re.compile("\x01(.*?)\x02(.*?)\x03")

FIRST = ("Alice Bob Carla Dmitri Elena Farid Grace Hiro Ingrid Jamal Kim Li Mary-Ann Noah Olga Pat "
         "Quentin Rosa Sam Tariq Uma Victor Wei Xavier Yolanda Zoe").split() + ["Jo Beth"]
LAST = ("Smith Okafor Nguyen O'Brien Garcia Kowalski Tanaka Haddad McDonald Ivanova Lee Patel "
        "Rossi Johansson Brown Smith-Jones Cohen Silva Wu Miller").split() + ["van Dijk"]
CITIES = ("Austin,Boston,New York,San Francisco,Denver,Salt Lake City,Portland,St. Louis,Chicago,"
          "Winston-Salem,Reno,El Paso,Seattle,Miami,Tulsa").split(",")
STATES = "TX MA NY CA CO UT OR MO IL NC NV WA FL OK".split()
STREETS = ("Main St,Oak Avenue,N Lincoln Blvd,5th Ave,Martin Luther King Jr Way,Elm St.,Harbor Rd,"
           "W 42nd Street,Sunset Drive,Mill Lane").split(",")
WORDS = ("cache disk queue order index token report backup widget socket render parser billing "
         "search mailer config upload schema worker bridge filter export").split()
PRODUCTS = ("Hex bolt M8,Washer,USB-C cable 2m,Desk lamp,A4 paper (500),Stapler,Green tea,"
            "Monitor arm,Notebook,9V battery,Paint roller kit,Glue").split(",")
COMPANIES = ("Acme Corp;Globex;Initech, Inc.;Umbrella Ltd;Stark & Sons;Hooli;Wonka, Bucket & Co;"
             "Soylent;Vandelay Industries;3D Works").split(";")
MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split()


def document(make: Document) -> Document:
    DOCUMENTS.append(make)
    return make


def f(name: str, value: object, width: int = 0) -> str:
    """A value of the field. A positive width pads it on the right, a negative one on the left."""
    text = str(value)
    marked = f"\x01{name}\x02{text}\x03" if text else ""
    padding = " " * (abs(width) - len(text))
    return marked + padding if width > 0 else padding + marked


def cell(name: str, value: object, always: bool = False, delimiter: str = ",") -> str:
    """A cell of a CSV file, in quotes where it needs them."""
    text = str(value)
    if always or delimiter in text or '"' in text:
        return '"' + f(name, text.replace('"', '""')) + '"'
    return f(name, text)


def one(*choices: str) -> str:
    """A single argument lists the choices, with spaces between."""
    return rng.choice(choices if len(choices) > 1 else choices[0].split())


def maybe(text: str, chance: float = 0.75) -> str:
    return text if rng.random() < chance else ""


def n(low: int, high: int) -> int:
    return rng.randint(low, high)


def rows(low: int = 12, high: int = 60) -> range:
    return range(1, n(low, high) + 1)


def size(digits: int = 6) -> int:
    return n(1, 10 ** n(1, digits))


def money(digits: int = 5, grouped: bool = False) -> str:
    return format(size(digits) + n(0, 99) / 100, ",.2f" if grouped else ".2f")


def word() -> str:
    return one(*WORDS)


def words(low: int = 2, high: int = 6) -> str:
    return " ".join(word() for _ in range(n(low, high)))


def name() -> str:
    return f"{one(*FIRST)} {one(*LAST)}"


def user() -> str:
    return one(*FIRST[:12]).lower() + one("", "", "", "_x", "42", ".b")


def email() -> str:
    return f"{user()}@{one('example.com mail.example.org corp-x.example')}"


def ip() -> str:
    return f"{one('10 172 192 203')}.{n(0, 255)}.{n(0, 20)}.{n(1, 254)}"


def date() -> str:
    return f"{n(2019, 2025)}-{n(1, 12):02}-{n(1, 28):02}"


def us_date() -> str:
    return f"{n(1, 12)}/{n(1, 28)}/{n(1995, 2025)}"


def clock() -> str:
    return f"{n(0, 23):02}:{n(0, 59):02}:{n(0, 59):02}"


def phone() -> str:
    return f"({n(200, 999)}) 555-{n(100, 199):04}"


def hexes(count: int) -> str:
    return "".join(rng.choices("0123456789abcdef", k=count))


def path() -> str:
    return "".join("/" + word() for _ in range(n(1, 3))) + one("", "", ".html", ".json", "/42")


def file() -> str:
    return word() + one("", "", "_old", "-2", ".test") + "." + one("py c txt json tar.gz md")


def version() -> str:
    return f"{n(0, 12)}.{n(0, 30)}" + maybe(f".{n(0, 9)}") + maybe("rc1", 0.1)


def task_of(make: Document, seed: int) -> dict[str, object]:
    rng.seed(f"{make.__name__} {seed}")
    return task_from(f"{make.__name__}-{seed}", list(make()))


def task_from(title: str, marked: list[str]) -> dict[str, object]:
    lines: list[str] = []
    fields: dict[str, list[tuple[int, int, int]]] = {}
    for line in marked:
        while found := FIELD.search(line):
            start = found.start()
            fields.setdefault(found[1], []).append((len(lines), start, start + len(found[2])))
            line = line[:start] + found[2] + line[found.end():]
        lines.append(line)
    return {"id": title, "lines": lines, "fields": fields}
