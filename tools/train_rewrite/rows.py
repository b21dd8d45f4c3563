"""Prints tasks for the trainer: rows of many kinds, whose parts are picked or put in another order.

usage: rows.py SEED...
"""

import random
import re
import string
import sys
from collections.abc import Callable

GIVEN = ("Ann Bob Carla Dmitri Elena Farid Grace Hiro Ines Jo Kwame Li Maria Noor Omar Priya Rosa "
         "Samuel Tess Uma Victor Wen Ximena Yusuf Zoe Alexander Bartholomew")
SURNAMES = ("Adams Baker Chen Diaz Evans Fischer Gupta Hansen Ito Jones Khan Lopez Miller Ng "
            "Okafor Petrov Rossi Smith Tanaka Vargas Wu Young Zimmermann McDonald")
PLAIN = re.compile(r"<([^<>]*)>")


def one(*choices: str) -> str:
    return random.choice(choices)


def run_of(characters: str) -> Callable[[str], str]:
    """The count may be a range, such as `2-4`."""
    def make(count: str) -> str:
        least, _, most = count.partition("-")
        return "".join(random.choices(characters, k=random.randint(int(least), int(most or least))))
    return make


def word_of(plain: str, awkward: str = "") -> Callable[[str], str]:
    def make(_: str) -> str:
        return one(*(awkward if awkward and random.random() < 0.15 else plain).split())
    return make


def between(bounds: str) -> str:
    least, most = bounds.split("-")
    return str(random.randint(int(least), int(most))).zfill(len(least))


# `<name argument>` in a template stands for a random value, and `<a|b>` for one of the texts.
VALUES: dict[str, Callable[[str], str]] = {
    "digits": run_of(string.digits),
    "capitals": run_of(string.ascii_uppercase),
    "code": run_of("ABCDEFGHJKLMNP" + string.digits * 2),
    "between": between,
    "number": lambda _: str(random.randint(1, 10 ** random.randint(1, 4) - 1)),
    "given": word_of(GIVEN, "Mary-Kate Jean-Luc José Zoë"),
    "surname": word_of(SURNAMES, "O'Brien Berners-Lee Núñez D'Angelo"),
    "login": word_of((GIVEN + " " + SURNAMES).lower()),
    "city": word_of("Boston Denver Austin Seattle Reno Omaha Tampa New~York San~Diego El~Paso "
                    "Salt~Lake~City", "St.~Paul Winston-Salem"),
    "state": word_of("WA OR CA NY TX MA IL CO UT MN"),
    "street": lambda _: fill("<Oak|Main|Maple|Lake Shore|5th|22nd|Martin Luther King|Elm> "
                             "<St|Ave|Road|Blvd|Lane|St.><|||| NW| N>"),
    "word": word_of("alpha report data notes index main photo budget draft summary server"),
    "firm": word_of("Acme Blue~Sky~Labs Northwind~Traders Initech Globex", "A&B~Tools 3M"),
    "month": word_of("January March May June September December"),
}

# A template, a regex for its parts, and results that name them.
KINDS = [
    ("<given> <surname>", r"((\w)\S*) ((\w)\S*)",
     "{3}, {1}|{3} {1}|{2}. {3}|{3}, {2}.|{2}{4}|{1} {4}.|{2}.{4}.|{1}.{3}@example.com|{2}{3}|"
     "Dear {1},|Mr. {3}"),
    ("<given> <||<given> |<capitals 1>. ><surname>", r"(((\w)\S*).*) ((\w)\S*)",
     "{4}, {1}|{4}, {2}|{2} {4}|{3}. {4}|{4}, {3}.|{4}|{2}|{3}{5}|{1}"),
    ("<Dr.|Mr.|Mrs.|Prof.|Miss> <given> <||<given> ><surname>", r"(\S+) (((\w)\S*).*) (\S+)",
     "{5}, {4}.|{1} {5}|{2} {5}|{5}, {3} ({1})|{3}|{5}, {2}"),
    ("<|||Dr. |Mr. |Mrs. ><given> <surname>", r"(?:\w+\. )?((\w)\S*) (\S+)",
     "{3}, {2}.|{1} {3}|{3}, {1}|{1}"),
    ("<given> <surname><||||, Jr.|, III|, PhD>", r"((\w)\S*) ([^,]+)(.*)",
     "{3}, {1}|{3}|{2}. {3}|{3}, {1}{4}|{1} {3}"),
    ("<|||||van |de la ><surname>, <given><|| <capitals 1>.>", r"([^,]+), (((\w)\S*).*)",
     "{2} {1}|{3} {1}|{4}. {1}|{3}|{1} {4}"),
    ("<(<digits 3>) <digits 3>-|<digits 3>-<digits 3>-|<digits 3>.<digits 3>.|"
     "<digits 3> <digits 3> |<digits 6>><digits 4>", r"\(?(\d{3})\D*(\d{3})\D*(\d{4})",
     "{1}-{2}-{3}|({1}) {2}-{3}|{1}{2}{3}|{1}|+1 {1} {2} {3}|{2}-{3}|{3}|{1}.{2}.{3}"),
    ("<|||+1 |1-|+44 ><digits 3>-<digits 3>-<digits 4>", r".*(\d{3})-(\d{3})-(\d{4})",
     "({1}) {2}-{3}|{1}|{1}-{2}-{3}|{1}{2}{3}"),
    ("<digits 3>-<digits 3>-<digits 4><||| x<number>| ext. <number>>", r"(\d+)-(\d+)-(\d+)(.*)",
     "({1}) {2}-{3}|({1}) {2}-{3}{4}|{3}|{1}.{2}.{3}"),
    ("<|<digits 3>-><digits 3>-<digits 4>", r"(?:\d+-)?(\d+)-(\d+)", "{1}|{1} {2}|{1}-{2}"),
    ("+<digits 1-3> <digits 2-3> <digits 3-4> <digits 4>", r"\+(\d+) (\d+) (\d+) (\d+)",
     "00{1}{2}{3}{4}|({2}) {3}-{4}|0{2}/{3}{4}|{2}-{3}-{4} (+{1})|{3}|{1}|{1}.{2}.{3}.{4}"),
    ("<number> <street>, <city>, <state> <digits 5>", r"(\d+) ([^,]+), ([^,]+), (\w+) (\d+)",
     "{3}|{4}|{2}|{3}, {4}|{5} {3}|{2} {1}, {5} {3}|{4}-{5}|{1} {2}|{3} ({4})|{4}: {3}"),
    ("<number> <street>, <|||Apt <number>, |Suite <number>, ><city>, <state> <digits 5>"
     "<||-<digits 4>>", r"(\d+) ([^,]+),(?:.*,)? ([^,]+), (\w+) (\d+)(.*)",
     "{3}|{4}|{2}|{3}, {4}|{5} {3}|{5}|{4} {5}{6}|{1} {2}, {3}"),
    ("<given> <|<given> ><surname> <number> <street>,<city>,<state>,(<digits 3>) <digits 3>-"
     "<digits 4>,<digits 3>-<digits 2>,<digits 5>",
     r"((\S+)\D*) (\d+) ([^,]+),([^,]+),(\w+),(\((\d+)[^,]+),([^,]+),(\d+)",
     "{1}|{3}|{4}|{5}|{6}|{7}|{8}|{9}|{10}|{3} {4}|{5}, {6}|{2}: {7}|{6} {10}"),
    ("<city> <state> <digits 5>", r"(.+) (\w+) (\d+)", "{1}|{2}|{1}, {2}|{3} {1}|{2}/{1}/{3}"),
    ("<Hauptstraße|Am Markt|Ringweg|Unter den Linden> <number><|||a|c>, <digits 5> "
     "<Berlin|Bad Homburg|Köln|Ulm>", r"(\D+) (\w+), (\d+) (.+)",
     "{2} {1}, {4} {3}|{4}|{1}|{2}|{4}, {1} {2}"),
    ("<capitals 1-2><between 1-19><|||A><digits 1><capitals 2>", r"(\w+)(\w{3})",
     "{1} {2}|{1}|{2}-{1}"),
    ("<login>.<login><|||<number>>@<||mail.><word>.<com|org|io>", r"((\w+)\.(\w+))@(.+)",
     "{2} {3}|{3}, {2}|{4}|{1}|{4}/{1}|{3}|{1}@new.example"),
    ("<given> <||<given> ><surname> [<word><|.<word>>@<word>.com]", r"(.+) (\S+) \[((.+)@(.+))\]",
     "{3}|{3} ({1} {2})|{2}, {1}|{5}|{1} {2};{3}|{4}"),
    ("<capitals 2-4>-<digits 3-5>-<code 1-3>", r"(\w+)-(\w+)-(\w+)",
     "{2}|{3}/{2}/{1}|{1}{2}{3}|{2}-{1}|{1} {2} ({3})|{3}|{1}-{3}"),
    ("<capitals 2-4><digits 2-5><|||<capitals 1>>", r"([A-Z]+)(\d+)(\w?)",
     "{1}-{2}{3}|{2}|{2}{3}-{1}|{1}|{1} {2}{3}"),
    ("<code 12>", "(...)(....)(.....)", "{1}-{2}-{3}|{2}|{3}|{1}|{3}{2}{1}|{1}****{3}"),
    ("1Z <code 3> <code 3> <digits 2> <digits 4> <digits 1>", r"1Z (\w+) (\w+) (\w+) (\w+) (\w)",
     "{1}|{1}{2}|{3}|{3}-{4}|1Z{1}{2}{3}{4}{5}|{5}|{2}/{1}"),
    ("978-<digits 1>-<digits 2-4>-<digits 4-6>-<1|4|7|9|X>", r"(\d+)-(\d+)-(\d+)-(\d+)-(\w)",
     "{1}{2}{3}{4}{5}|{3}|{2}-{3}-{4}|ISBN {2} {3} {4} {5}"),
    ("<digits 9>", "(...)(..)(....)", "{1}-{2}-{3}|XXX-XX-{3}|{3}|{1} {2} {3}"),
    ("<between 1-12>/<between 1-28>/<between 1950-2030>", r"(\d+)/(\d+)/(\d\d(\d\d))",
     "{2}/{1}/{3}|{3}-{1}-{2}|{2}.{1}.{4}|{3}|{1}/{3}|{2}"),
    ("<between 01-28><-<between 01-12>-|/<between 01-12>/|.<between 01-12>.><between 1950-2030>",
     r"(\d+).(\d+).(\d+)", "{3}-{2}-{1}|{2}|{3}{2}{1}|{2}/{1}"),
    ("<||||Mon, |Friday, ><month> <between 4-20><|||th>, <between 1950-2030>",
     r"(?:\w+, )?((\w{3})\w*) (\d+)\w*, (\d+)", "{3} {1} {4}|{3}-{2}-{4}|{1} {4}|{3}|{2}"),
    ("<between 1990-2030>-<between 01-12>-<between 01-28>T<between 00-23>:<between 00-59>:"
     "<between 00-59><||||.<digits 3>>", r"(\d+)-(\d+)-(\d+).(\d+):(\d+):(\d+).*",
     "{3}/{2}/{1} {4}:{5}|{4}:{5}|{4}h{5}|{2}/{3}|{1}{2}{3}_{4}{5}{6}|{3}"),
    ("<between 1-12>:<between 00-59><|||:<between 00-59>> <AM|PM>", r"(\d+):(\d+)\S* (\w+)",
     "{1}{3}|{1}.{2} {3}|{2}|{3} {1}:{2}"),
    ("/<word>/<|<word>/|<word>/<word>/><word><||||_v2|-1| copy>.<txt|pdf|jpeg|mp3>",
     r"(.*)/(([^/]+)\.(\w+))", "{2}|{3}|{4}|{1}|{2} in {1}|{4}: {3}|{1}/{3}.bak"),
    ("http<|s>://<|www.><word>.<com|org|co.uk>/<word><|/<word>><||?id=<number>>",
     r"(\w+)://((?:www\.)?([^/]+))(/[^?]*)(.*)", "{2}|{3}|{4}{5}|{1}://{2}{4}|{2} ({1})|{4}"),
    ("<firm>: $<|<between 1-99>,><digits 3><|.<digits 2>>", r"(.+): \$(.+)",
     "{2}|{2} USD - {1}|{1};{2}"),
    ("<between 01-20>. <firm> - <city> (<between 1960-2020>).mp3",
     r"(\d+)\. (.+) - (.+) \((\d+)\)\.mp3", "{3}|{2}|{3} by {2}|{4}|{4} {2}: {3}|{1} {3}.mp3"),
    ("<|<word> ><word> <number><||.<digits 1>><kg|g|ml| oz>", r"(\D+) ([\d.]+) ?(\w+)",
     "{2} {3} {1}|{2}|{3}|{1}|{1} ({2} {3})"),
    ("<Call|Please ring|Reach <given> on|Tel:|Room 12, phone> <digits 3>-<digits 3>-<digits 4>"
     "<|| after 5pm| today.|, thanks>", r"(.*)(\d{3})-(\d{3})-(\d{4})(.*)",
     "{2}-{3}-{4}|{1}({2}) {3}-{4}{5}|{2}|{1}XXX-XXX-{4}{5}"),
    ("<firm> <|Server |<capitals 2> ><between 1-12>.<digits 1><|.<digits 1>><|| build-<number>| x>",
     r"(.*) (\d+\.\d)(.*)", "{2}|{1}|{2}: {1}"),
    ("<|<word> |Ref: |<given> paid ><capitals 2-3>-<digits 4-6><|| (<word>)|, <city>| <number>>",
     r".*?(([A-Z]+)-(\d+)).*", "{1}|{3}|{3}/{2}|[{1}]"),
    ("id=<number>; <|tag=<word>; >name=<given> <surname>; city=<city>",
     r"id=(\d+);.* name=([^;]+); city=(.+)", "{2}|{1},{2},{3}|{2} ({3})|{3}: {1}"),
    ("<word><||-<word>>-<between 0-12>.<between 0-20><|.<digits 1>>.tar.gz",
     r"(\D+)-((\d+\.\d+).*)\.tar\.gz", "{1}=={2}|{2}|{1}|{1} v{3}"),
    ("<University of <city>|<surname> College|UC <city>>, <city>, <state><|, USA>",
     r"([^,]+), ([^,]+), (\w+).*", "{2}, {3}|{1}, {2}, {3}, USA|{2}, {3}, USA|{1} ({3})|{3}"),
    ("<firm> (<capitals 2-4>)<| <word>>", r"(.+) \((\w+)\)(.*)",
     "{2}|{2}: {1}|{1}{3}|{2} - {1}{3}"),
    ("<|<word> ><word><| <capitals 2-3>>", "([a-z ]+[a-z]).*", "{1}"),
    ("<||-><|$><number><|.<digits 2>>", r"-?(\$?)(.+)", "{1}{2}|{2}"),
    ("<number>,<given>,<surname>,<|<city>|<city>>,<between 18-80>,<digits 3>-<digits 4>",
     "(.*),(.*),(.*),(.*),(.*),(.*)",
     "{1},{3},{2},{4},{5},{6}|{1},{2} {3},{4},{5},{6}|{2},{3},{6}|{1},{2},{3},{5},{6}|"
     '{6},{1},{2},{3},{4},{5}|{1},{2},{3},"{4}",{5},{6}|{3} ({5})'),
    ('<number>,"<surname>, <given>",<between 1990-2030>-<between 01-12>,<login>@example.com',
     r'(\d+),"(.+), (.+)",(.+),(.+)',
     '{1},{3} {2},{4},{5}|{1},{2},{3},{4},{5}|{1},"{3} {2}",{4},{5}|{3} [{5}]'),
]


def fill(template: str) -> str:
    def value(match: re.Match[str]) -> str:
        name, _, argument = match[1].partition(" ")
        return one(*match[1].split("|")) if "|" in match[1] else VALUES[name](argument)

    while PLAIN.search(template):
        template = PLAIN.sub(value, template)
    return template.replace("~", " ")


def print_task(template: str, regex: str, result: str) -> None:
    rows = dict.fromkeys(fill(template) for _ in range(random.choice([5, 6, 8, 12, 20, 40])))
    pairs = [(row, result.format("", *match.groups("")))
             for row in rows if (match := re.fullmatch(regex, row))]
    if any(before != after for before, after in pairs):
        print("##", template[:30], result)
        for before, after in pairs:
            print(before if before == after else f"{before} ⇒ {after}")


if __name__ == "__main__":
    for seed in sys.argv[1:]:
        random.seed(int(seed))
        for template, regex, results in KINDS:
            for result in results.split("|"):
                print_task(template, regex, result)
