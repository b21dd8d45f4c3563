"""Fills in the invented logs of tests/data/logs.txt, from a seed."""

import random
import re
import time
from collections.abc import Callable, Iterator
from pathlib import Path

USERS = ("ann bob carla dmitri eve farid grace hiro ines jon test backup oracle ftp pi guest "
         "deploy2 m.rossi www-data kwame lena").split()
NOUNS = ("orders users invoices cart search mailer auth report billing stock session images "
         "ledger gateway parser tokens").split()
CITIES = ["Paris", "Oslo", "Lima", "Kraków", "New York", "San Juan", "Accra", "Perth", "Pune"]
WORDS = "red cheap winter shoes lamp for kids with large desk garden chair blue gift tea".split()
AGENTS = ["Mozilla/5.0 (X11; Linux x86_64) Firefox/128.0", "curl/8.5.0", "Go-http-client/1.1",
          "Mozilla/5.0 (iPhone; CPU iPhone OS 17_4 like Mac OS X) Safari/604.1"]


def makers(dice: random.Random, clock: list[float]) -> dict[str, Callable[[], object]]:
    pick, between = dice.choice, dice.randint

    def stamp(layout: str) -> Callable[[], str]:
        return lambda: time.strftime(layout, time.gmtime(clock[0]))

    def digits(count: int, alphabet: str = "0123456789abcdef") -> str:
        return "".join(dice.choices(alphabet, k=count))

    def ip() -> str:
        return ".".join(str(between(1, 254)) for _ in range(4))

    def domain() -> str:
        return pick(["", "www.", "cdn-7.", "api."]) + pick(NOUNS) + pick([".example", ".test"])

    def number() -> int:
        return between(0, 10 ** between(1, 5))

    def path() -> str:
        return "/" + "/".join(dice.sample(NOUNS, between(1, 3))) + pick(["", ".html", "/17"])

    def size() -> str:
        return f"{between(1, 999)}.{between(0, 9)} {pick(['KB', 'MB', 'GB'])}"

    def several(make: Callable[[], object], mark: str) -> str:
        return mark.join(str(make()) for _ in range(between(1, 4)))

    def long() -> int:
        return between(-10**18, 10**18)

    return {
        "syslog": stamp("%b %e %T"), "iso": stamp("%FT%TZ"), "date": stamp("%F"),
        "time": stamp("%T"), "ctime": stamp("%a %b %e %T %Y"), "slashed": stamp("%Y/%m/%d"),
        "clf": stamp("%d/%b/%Y:%T +0000"), "dotted": stamp("%d.%m.%Y"), "sec": stamp("%S"),
        "monthday": stamp("%m-%d"), "day": stamp("%d %b %Y"),
        "yymmdd": stamp("%y%m%d"), "hhmmss": stamp("%H%M%S"), "short": stamp("%m.%d"),
        "epoch": lambda: int(clock[0]), "span": lambda: pick([stamp("%M:%S")(), "<1 sec"]),
        "ms": lambda: f"{between(0, 999):03}", "us": lambda: f"{between(0, 999_999):06}",
        "n": number, "digit": lambda: between(0, 9), "pid": lambda: between(200, 32_000),
        "port": lambda: between(1024, 65_000), "float": lambda: f"{dice.uniform(0, 300):.2f}",
        "signed": lambda: f"{dice.uniform(-300, 300):.1f}", "long": long,
        "status": lambda: pick([200, 200, 301, 404, 503]), "size": size,
        "amount": lambda: f"{number()} bytes" + pick(["", f" ({size()})"]),
        "numbers": lambda: several(number, ","), "ips": lambda: several(ip, ", "),
        "chunks": lambda: several(lambda: f"c_{long()}", " "),
        "ip": ip, "anyip": lambda: pick([ip(), f"2001:db8::{digits(4)}"]),
        "mac": lambda: ":".join(digits(2) for _ in range(6)), "domain": domain,
        "anyhost": lambda: pick([ip(), domain(), domain(), "localhost", "unknown"]),
        "email": lambda: f"{pick(USERS)}@{domain()}", "path": path,
        "url": lambda: f"https://{domain()}{path()}?limit={number()}",
        "uuid": lambda: "-".join(map(digits, [8, 4, 4, 4, 12])),
        "HEX": lambda: digits(10).upper(),
        "token": lambda: digits(24, "abcdefghijkmnpqrstuvwxyzABCDEFGHJKLMNPQRSTUVW0123456789+/"),
        "version": lambda: f"{between(0, 3)}.{between(0, 20)}.{between(0, 9)}",
        "user": lambda: pick(USERS), "admin": lambda: pick(USERS[:3]), "noun": lambda: pick(NOUNS),
        "city": lambda: pick(CITIES), "words": lambda: several(lambda: pick(WORDS), " "),
        "Title": lambda: several(lambda: pick(WORDS), " ").title(), "agent": lambda: pick(AGENTS),
        "thread": lambda: pick(["main", "scheduler", f"http-exec-{between(1, 12)}"]),
        "node": lambda: pick(["node-", "edge", "rack4-n"]) + str(between(1, 40)),
        "pod": lambda: f"{pick(NOUNS)}-{digits(5, 'bcdfghjklmnpqrstvwxz2456789')}",
    }


def logs(count: int) -> Iterator[tuple[str, list[str], list[int]]]:
    """The name of each log, `count` lines of it, and the kind of each line."""
    text = (Path(__file__).parents[1] / "data/logs.txt").read_text()
    for block in text.rstrip("\n").split("\n\n")[1:]:
        first, *rows = block.split("\n")
        name, header = re.fullmatch(r"\[(\w+)\] ?(.*)", first).groups()
        header += "" if header.endswith(("\t", ",")) else " "
        weights, messages = zip(*(row.split(" ", 1) for row in rows))
        dice, clock = random.Random(name), [1_709_800_000.0]
        make = makers(dice, clock)

        def fill(slot: re.Match) -> str:
            return dice.choice(slot[1].split("|")) if "|" in slot[1] else str(make[slot[1]]())

        kinds = dice.choices(range(len(rows)), list(map(int, weights)), k=count)
        lines = []
        for kind in kinds:
            clock[0] += dice.uniform(0, 800_000 / count)
            message = messages[kind]
            template = message[1:] if message.startswith("!") else header + message
            lines.append(re.sub(r"<([^<>]+)>", fill, template))
        yield name, lines, kinds
