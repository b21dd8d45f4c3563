"""More tables, and reports with pages and totals."""

from markup import (
    CITIES,
    FIRST,
    LAST,
    Lines,
    PRODUCTS,
    STATES,
    STREETS,
    cell,
    clock,
    date,
    document,
    f,
    file,
    maybe,
    money,
    n,
    one,
    phone,
    rows,
    size,
    us_date,
    word,
    words,
)


@document
def pipes_claims() -> Lines:
    yield f"HDR|{date()}|CLAIMS"
    for _ in rows():
        yield "|".join(
            [
                "CLM",
                f("claim", f"C{n(10**5, 10**6)}"),
                f("patient", f"{one(*LAST)}, {one(*FIRST)}"),
                f("from", date()),
                f("to", maybe(date())),
                f("code", maybe(f"{one('J M Z')}{n(10, 99)}.{n(0, 9)}")),
                f("paid", money(4)),
            ]
        )
    yield f"TRL|{n(20, 60)}"


@document
def csv_numbers() -> Lines:
    for i in rows(20, 80):
        yield ",".join(
            [
                f("time", i * 250),
                f("x", n(-9000, 9000) / 1000),
                f("y", n(-900, 900) / 100),
                f("z", one(str(n(0, 50)), str(n(0, 5000) / 100), "NaN")),
                f("flag", n(0, 1)),
            ]
        )


@document
def csv_spaced() -> Lines:
    for _ in rows():
        yield ", ".join(
            [
                f("age", n(17, 80)),
                f("work", one("Private Self-emp State-gov ?")),
                f("weight", size()),
                f("school", one("Bachelors HS-grad 11th Some-college")),
                f("city", one(*CITIES)),
                f("income", one("<=50K >50K")),
            ]
        )


@document
def league_table() -> Lines:
    yield "Pos Team                     P   W   L   GD  Pts"
    for i in rows(10, 20):
        yield (
            f("position", i, -2)
            + ". "
            + f("team", one(*CITIES) + one("", " United", " FC", " 04"), 23)
            + f"{n(30, 38):3}"
            + f("won", n(0, 30), -4)
            + f("lost", n(0, 30), -4)
            + f("difference", f"{n(-40, 40):+}", -5)
            + f("points", n(9, 99), -5)
        )


@document
def dir_windows() -> Lines:
    yield from [" Volume in drive C has no label.", "", " Directory of C:\\Users\\pat", ""]
    for _ in rows():
        is_folder = n(0, 3) == 0
        yield (
            f"{f('date', f'{n(1, 12):02}/{n(1, 28):02}/2024')}  "
            + f("time", f"{n(1, 12):02}:{n(0, 59):02} {one('AM PM')}")
            + ("    <DIR>         " if is_folder else f("size", f"{size(8):,}", -18))
            + " "
            + f("name", words(1, 2).title() if is_folder else file())
        )
    yield f"              {n(10, 50)} File(s)     {size(9):,} bytes"


@document
def inventory_report() -> Lines:
    for page in range(1, 4):
        yield from [
            f"INVENTORY BY WAREHOUSE      {us_date()}      Page {page}",
            "",
            f"Warehouse: {f('warehouse', one(*CITIES))}",
            "  Part     Description           On hand   Unit cost",
        ]
        for _ in rows(4, 10):
            yield (
                "  "
                + f("part", f"{n(100, 999)}-{one('A B XL')}", 9)
                + f("text", one(*PRODUCTS), 20)
                + f("count", size(4), -9)
                + f("cost", "$" + money(3), -12)
            )
        yield from [f"  Subtotal {f('subtotal', size(5), -29)}", ""]


@document
def csv_contacts() -> Lines:
    yield "Last,First,Address,City,State,Zip,Phone"
    for _ in rows():
        street = f"{size(4)} {one(*STREETS)}" + maybe(f", Apt {n(1, 40)}", 0.3)
        yield ",".join(
            [
                f("last", one(*LAST)),
                f("first", one(*FIRST)),
                cell("street", street),
                f("city", one(*CITIES)),
                f("state", one(*STATES)),
                f("zip", f"{n(1000, 99999):05}"),
                f("phone", maybe(phone())),
            ]
        )


@document
def hosts_and_comments() -> Lines:
    for _ in rows():
        if n(0, 5) == 0:
            yield one("", "# " + words())
        yield (
            f("service", word() + maybe("-" + word(), 0.3))
            + one("\t", "\t\t")
            + f("port", size(4))
            + "/"
            + f("protocol", one("tcp udp"))
            + maybe("\t\t# " + f("comment", words().capitalize()), 0.5)
        )


@document
def flights() -> Lines:
    for _ in rows():
        yield (
            f"{f('flight', one('UA DL B6 AA') + str(size(3)), 7)}"
            f"{f('origin', one('SFO JFK ORD DEN'))}-{f('to', one('LAX BOS SEA MIA'))}"
            f" {f('leaves', clock()[:5])} {f('lands', clock()[:5])}"
            f" {f('status', one('On time', 'Delayed', 'Gate closed', 'Cancelled'), 12)}"
            + f("gate", maybe(f"{one('A B C')}{n(1, 40)}"))
        ).rstrip()


@document
def chinese_orders() -> Lines:
    for _ in rows():
        yield (
            f"订单{f('order', n(10**5, 10**6))}，客户：{f('client', one('王伟 李娜 欧阳明 Tom'))}，"
            f"金额{f('amount', money(3))}元，城市：{f('city', one('北京 上海 乌鲁木齐'))}"
        )
