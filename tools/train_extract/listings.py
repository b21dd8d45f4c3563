"""Addresses, listings and prose."""

from markup import (
    CITIES,
    COMPANIES,
    FIRST,
    LAST,
    Lines,
    MONTHS,
    PRODUCTS,
    STATES,
    STREETS,
    clock,
    date,
    document,
    email,
    f,
    hexes,
    maybe,
    money,
    n,
    name,
    one,
    path,
    phone,
    rows,
    size,
    us_date,
    version,
    word,
    words,
)


def zip_code() -> str:
    return f"{n(1000, 99999):05}" + maybe(f"-{n(1000, 9999)}", 0.2)


@document
def address_lines() -> Lines:
    for _ in rows():
        yield (
            f"{f('name', name())}, {f('number', size(4))} {f('street', one(*STREETS))}"
            f"{maybe(f', Suite {n(1, 900)}', 0.25)}, {f('city', one(*CITIES))}, "
            f"{f('state', one(*STATES))} {f('zip', zip_code())}"
        )


@document
def address_blocks() -> Lines:
    for _ in rows(6, 15):
        yield from [
            f("name", name()),
            f("street", f"{size(4)} {one(*STREETS)}"),
            f"{f('city', one(*CITIES))}, {f('state', one(*STATES))} {f('zip', zip_code())}",
            f("phone", phone()),
            "",
        ]


@document
def address_british() -> Lines:
    for _ in rows():
        postcode = f"{one('SW1A M1 EH12 B33 CR2 W1')} {n(1, 9)}{one('AA XH BQ DT')}"
        yield (
            f"{maybe(f'Flat {n(1, 9)}, ', 0.3)}"
            f"{f('street', f'{n(1, 200)} ' + one('High Street', 'Kings Road', 'The Mews'))},"
            f" {f('town', one('London', 'Leeds', 'Milton Keynes', 'Stoke-on-Trent'))}"
            f" {f('postcode', postcode)}"
        )


@document
def address_no_commas() -> Lines:
    for _ in rows():
        yield (
            f"{f('name', name())} {f('number', size(4))} {one(*STREETS)} {one(*CITIES)} "
            f"{f('state', one(*STATES))} {f('zip', n(10000, 99999))} {f('phone', phone())}"
        )


@document
def phone_book() -> Lines:
    for _ in rows():
        yield (
            f"{f('last', one(*LAST))}, {f('first', one(*FIRST))} {'.' * n(3, 14)} "
            f"{f('phone', phone())}{maybe(' ext. ' + f('extension', size(3)), 0.4)}"
        )


@document
def films() -> Lines:
    for i in rows():
        title = words(1, 4).title() + one("", "", "", " 2", ": The Return", ", Again")
        yield (
            f"{f('rank', i)}. {f('title', title)} ({f('year', n(1950, 2024))}) - "
            f"{f('director', name())} [{f('rating', n(10, 99) / 10)}/10]"
        )


@document
def bibliography() -> Lines:
    for i in rows(8, 25):
        yield (
            f"[{i}] {f('author', one(*LAST))}, {one('A B J K')}. ({f('year', n(1970, 2024))})."
            f" {f('title', words(3, 7).capitalize())}."
            f" {f('journal', 'Journal of ' + words(1, 2).title())},"
            f" {f('volume', n(1, 120))}({n(1, 12)}), {f('pages', f'{n(1, 400)}-{n(401, 900)}')}."
        )


@document
def property_ads() -> Lines:
    for _ in rows():
        yield (
            f"${f('price', f'{n(90, 2500) * 1000:,}')}"
            f" {f('beds', n(1, 6))}br/{f('baths', one('1 1.5 2 3'))}ba"
            f" {maybe(f('area', n(400, 4000)) + 'ft2 ')}- {f('title', words().capitalize())}"
            f" ({f('place', one(*CITIES))})"
        )


@document
def playlist() -> Lines:
    for i in rows():
        yield (
            f"{f('track', f'{i:02}')} -"
            f" {f('artist', one(name(), 'The ' + word().title() + 's'))} - "
            f"{f('title', words(1, 4).title() + maybe(' (Live)', 0.2))}."
            f"{f('type', one('mp3 flac m4a'))}"
        )


@document
def records() -> Lines:
    for _ in rows(6, 15):
        yield from [
            f"Name:     {f('name', name())}",
            f"Company:  {f('company', one(*COMPANIES))}",
            f"Phone:    {f('phone', phone())}   Fax: {f('fax', phone())}",
            f"Start date: {f('start', us_date())}",
            f"End date: {f('end', us_date())}",
            "---",
        ]


@document
def receipt() -> Lines:
    yield from ["CORNER STORE", f"{us_date()} {clock()}", ""]
    for _ in rows(8, 20):
        yield (
            f"{f('count', n(1, 12))} x {f('item', one(*PRODUCTS))} @ {f('each', money(2))} ="
            f" {f('sum', money(3))}"
        )
    yield from ["", f"Tax {money(2)}", f"Total {money(3)}"]


@document
def mail_headers() -> Lines:
    for _ in rows(6, 14):
        yield from [
            f"From: {f('sender', name())} <{f('from', email())}>",
            f"To: {f('to', email())}",
            f"Subject: {f('subject', maybe('Re: ', 0.3) + words())}",
            f"Date: Tue, {n(1, 28)} {one(*MONTHS)} 2024 {f('time', clock())} +0000",
            "",
        ]


@document
def prose_tickets() -> Lines:
    def thing() -> str:
        return one(
            f("ticket", f"{one('INFRA OPS WEB DB')}-{size(5)}"),
            f("email", email()),
            f("date", date()),
            f("url", "https://example.com" + path()),
            str(size(3)),
            "UTF8",
            "follow-up",
        )

    for _ in rows(20, 50):
        yield (
            f"{maybe(words(1, 4).capitalize() + ' ')}{thing()}{one('', ',')} {words(1, 4)}"
            f" {maybe(thing(), 0.5)}".strip()
            + one(".", "")
        )


@document
def git_log() -> Lines:
    for _ in rows():
        yield (
            f"{f('hash', hexes(7))}"
            f" {f('type', one('fix feat docs chore'))}{maybe('(' + f('scope', word()) + ')', 0.6)}:"
            f" {words()}{maybe(' (#' + f('request', size(4)) + ')', 0.6)}"
        )


@document
def requirements() -> Lines:
    for _ in rows():
        yield (
            f("package", word() + maybe(one("- _") + word(), 0.4))
            + one("== == >= ~=")
            + f("version", version())
            + maybe("  # via " + word(), 0.3)
        )
