"""Tables: delimited, of fixed width, and as programs print them."""

from markup import (
    CITIES,
    COMPANIES,
    FIRST,
    LAST,
    Lines,
    MONTHS,
    PRODUCTS,
    STATES,
    cell,
    clock,
    date,
    document,
    email,
    f,
    file,
    hexes,
    ip,
    maybe,
    money,
    n,
    name,
    one,
    path,
    rows,
    size,
    us_date,
    user,
    word,
    words,
)


@document
def csv_people() -> Lines:
    yield "id,name,email,city,age,joined"
    for i in rows():
        yield (
            f"{f('id', i)},{f('name', name())},{f('email', maybe(email()))},"
            f"{f('city', one(*CITIES))},{f('age', maybe(str(n(18, 90))))},{f('joined', date())}"
        )


@document
def csv_quoted_at_need() -> Lines:
    yield "Company,Contact,Revenue,Note,State"
    for _ in rows():
        note = maybe(one(words(), words(1, 2) + ", " + words(1, 2), f'the "{word()}" one'))
        yield ",".join(
            [
                cell("company", one(*COMPANIES)),
                cell("contact", name()),
                cell("revenue", money(6, True)),
                cell("note", note),
                f("state", one(*STATES)),
            ]
        )


@document
def csv_all_quoted() -> Lines:
    yield '"Date","Payee","Memo","Amount"'
    for _ in rows():
        yield ",".join(
            [
                cell("date", us_date(), True),
                cell("payee", one(*COMPANIES), True),
                cell("memo", maybe(words(1, 4)), True),
                cell("amount", one("", "-") + money(4, True), True),
            ]
        )


@document
def tsv_stock() -> Lines:
    yield "SKU\tProduct\tQty\tPrice\tSupplier"
    for _ in rows():
        yield "\t".join(
            [
                f("sku", f"{one('AB HW EL')}-{n(100, 99999)}"),
                f("product", one(*PRODUCTS)),
                f("qty", maybe(str(size(3)))),
                f("price", money(3)),
                f("supplier", maybe(one(*COMPANIES))),
            ]
        )


@document
def semicolons_european() -> Lines:
    yield "Datum;Name;Ort;Betrag;Währung"
    for _ in rows():
        yield ";".join(
            [
                f("date", f"{n(1, 28):02}.{n(1, 12):02}.2024"),
                f("name", one("Jörg Müller", "Anna Weiß", "Émile Roux", "Tom Berg", "Ute Kahl")),
                f("place", one("Köln", "Bonn", "Bad Tölz", "Ulm", "Zürich")),
                f("amount", one("", "-") + money(4).replace(".", ",")),
                one("EUR CHF"),
            ]
        )


@document
def markdown_table() -> Lines:
    yield from [
        "# Stock",
        "",
        "| Item                 | Owner            | Count | State    |",
        "|----------------------|------------------|------:|----------|",
    ]
    for _ in rows(8, 25):
        yield (
            f"| {f('item', one(*PRODUCTS), 20)} | {f('owner', maybe(one(*LAST)), 16)} | "
            f"{f('count', size(4), -5)} | {f('state', one('ok', 'low', 'on order'), 8)} |"
        )


@document
def sql_result() -> Lines:
    rule = "+------+--------------------+------------+---------+"
    yield from [rule, "| id   | city               | created    | total   |", rule]
    for i in rows():
        yield (
            f"| {f('id', i * 7, -4)} | {f('city', one(*CITIES, 'NULL'), 18)} | "
            f"{f('created', date())} | {f('total', money(3), -7)} |"
        )
    yield from [rule, "24 rows in set (0.01 sec)"]


@document
def fixed_payroll() -> Lines:
    yield from [
        "PAYROLL REGISTER            PERIOD 07",
        "",
        "EMP NO  NAME                      DEPT            HOURS      GROSS",
        "-" * 66,
    ]
    for _ in rows():
        yield (
            f("number", n(10000, 99999), 8)
            + f("name", name(), 26)
            + f("dept", one("Sales", "Field Service", "R&D", "Front Desk", ""), 14)
            + f("hours", f"{n(5, 170)}.{one('0 5')}", -7)
            + f("gross", money(4, True), -11)
        )
    yield from ["-" * 66, "TOTAL" + " " * 44 + "2210.5  98,114.20"]


@document
def fixed_packed() -> Lines:
    for _ in rows():
        yield (
            f("account", n(10**7, 10**8 - 1))
            + f("last", one(*LAST).upper(), 14)
            + f("first", one(*FIRST).upper(), 10)
            + f("born", date().replace("-", ""))
            + f("state", one(*STATES))
            + f("balance", f"{size():09}")
        )


@document
def fixed_ledger() -> Lines:
    yield "Date        Description                        Debit      Credit     Balance"
    for _ in rows():
        debit = maybe(money(4, True), 0.6)
        yield (
            f("date", us_date(), 12)
            + f("text", one(*COMPANIES) + maybe(f" #{n(1, 999)}", 0.3), 28)
            + f("debit", debit, -12)
            + f("credit", "" if debit else money(4, True), -12)
            + f("balance", money(5, True), -12)
        )


@document
def fixed_weather() -> Lines:
    yield from ["STATION              ST   ELEV   TMAX   TMIN   PRCP", "=" * 51]
    for _ in rows():
        yield (
            f("station", one(*CITIES).upper() + one("", " AP", " 2 NW"), 21)
            + f("state", one(*STATES))
            + f("elevation", size(3), -7)
            + f("high", f"{n(-50, 400) / 10}", -7)
            + f("low", f"{n(-200, 200) / 10}", -7)
            + f("rain", one("T", "0.00", f"{n(1, 300) / 100:.2f}"), -7)
        )


@document
def ls_long() -> Lines:
    yield f"total {size()}"
    for _ in rows():
        yield (
            f"{f('mode', one('-rw-r--r-- drwxr-xr-x -rwxr-x---'))} {n(1, 12):2} "
            f"{f('owner', one('root alice www-data'), 8)} {f('group', one('root staff adm'), 5)} "
            f"{f('size', size(), -7)} {f('month', one(*MONTHS))} {n(1, 28):2} "
            f"{one(clock()[:5], ' 2023')} {f('name', one(file(), file(), word(), 'My ' + file()))}"
        )


@document
def ps_aux() -> Lines:
    yield "USER         PID %CPU %MEM    VSZ TTY      STAT   TIME COMMAND"
    for _ in rows():
        command = one(
            f"/usr/bin/{word()}", f"[k{word()}/{n(0, 7)}]", f"python3 {file()} --{word()}"
        )
        yield (
            f"{f('user', one('root alice postgres systemd+'), 8)} {f('pid', size(5), -7)}"
            f" {f('cpu', n(0, 300) / 10, -4)} {f('mem', n(0, 99) / 10, -4)} {size(5):6}"
            f" {one('? pts/0 tty1'):8} {f('stat', one('S Ss R+ I< Sl'), 4)}"
            f" {n(0, 99):3}:{n(0, 59):02} "
            + f("command", command)
        )


@document
def docker_ps() -> Lines:
    yield (
        "CONTAINER ID   IMAGE               CREATED          STATUS                     PORTS      "
        "            NAMES"
    )
    for _ in rows(6, 20):
        yield (
            f("id", hexes(12), 15)
            + f("image", word() + one("", ":latest", ":1.2.3"), 20)
            + f("created", one(f"{n(2, 50)} minutes ago", "3 days ago", "2 weeks ago"), 17)
            + f(
                "status",
                one(f"Up {n(2, 20)} hours", "Exited (0) 2 days ago", "Up 5 days (healthy)"),
                27,
            )
            + f("ports", maybe(f"0.0.0.0:{n(80, 9000)}->80/tcp", 0.6), 23)
            + f("name", f"{word()}_{word()}")
        )


@document
def disk_free() -> Lines:
    yield "Filesystem      Size  Used Avail Use% Mounted on"
    for _ in rows(6, 15):
        sizes = [f"{one(str(n(1, 900)), str(n(10, 99) / 10))}{one('K M G T')}" for _ in range(3)]
        yield (
            f("device", one("tmpfs", f"/dev/sda{n(1, 9)}", "/dev/nvme0n1p2"), 14)
            + f("size", sizes[0], -6)
            + f("used", sizes[1], -6)
            + f"{sizes[2]:>6}"
            + f("percent", n(0, 100), -4)
            + "% "
            + f("mount", one("/", path(), path()))
        )


@document
def passwd() -> Lines:
    for _ in rows():
        yield (
            f"{f('login', user())}:x:{f('uid', size(4))}:{f('gid', size(4))}:"
            f"{f('gecos', maybe(name() + maybe(',,,', 0.3)))}:{f('home', path())}:"
            + f("shell", one("/bin/bash /usr/sbin/nologin /bin/sh"))
        )


@document
def netstat() -> Lines:
    yield from [
        "Active Internet connections",
        "Proto Recv-Q Send-Q Local Address           Foreign Address         State",
    ]
    for _ in rows():
        here, there = ip(), ip()
        yield (
            f"{f('proto', one('tcp tcp6 udp'), 5)} {size(2):6} {f('sent', size(3), -6)} "
            f"{f('local', here)}:{f('port', size(4), 22 - len(here))} {f('peer', there)}:"
            f"{f('peer_port', n(1024, 65000), 22 - len(there))} "
            + f("state", one("ESTABLISHED TIME_WAIT LISTEN FIN_WAIT2"))
        )
