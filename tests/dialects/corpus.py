"""Awkward patterns in the boolean notation, lines to try them on, and selections to infer from."""

import random
import string

PUNCTUATION = string.punctuation + " "

# Text that ends or interpolates some host's literal, or that some engine reads as syntax.
TRICKY_TEXT = [
    *[
        "#{3}",
        "#@a",
        "#$a",
        "#$/",
        "$a",
        "${a}",
        "@a",
        "a@example",
        "%s",
        "{1}",
        "a{,2}",
        "(?:",
        "??/",
        "%{2}",
        "%%{",
        "$${",
        "&amp;",
        "‘a’",
    ],
    *[
        "'\"",
        '"""',
        "'''",
        '"#',
        '"##',
        ')"',
        ')x"',
        "]]",
        "]=]",
        "[[a]]",
        "`'",
        "\\\\",
        "\\'",
        '\\"',
    ],
    *[
        "\\d",
        "\\u0041",
        "\\Q",
        "a/b",
        "//",
        "/*",
        "*/",
        "-e",
        "a #b",
        ": ",
        "<a>",
        "?>",
        "&&",
        "~~",
    ],
    *["[:alpha:]", "a\tb", " a ", "é", "Ж", "中文", "ß", "A", "K"],
]

# Characters that make engines disagree, for which `print` changes its spelling.
HAZARDOUS_TEXT = [
    *["a\rb", "a\r", "a\n", "\na", "a\u2028b", "a\x85b", "\x1b[0m", "\x7f", "\x0b", "\x0c", "\x1c"],
    *["\u00a0", "\u3000", "\ufeff", "a\u200bb", "\u202e", "😀", "😀😀", "😁", "a😀", "a😀b", "🧀"],
    *["𠀋", "\U000e0041", "👩\u200d💻", "e\u0301", "cafe\u0301", "हिन्दी", "ไม้"],
]

PLAIN_LINES = [
    *[
        "",
        "a",
        "b",
        "d",
        "n",
        "z",
        "k",
        "aa",
        "ab",
        "abc",
        "aab",
        "abab",
        "cat",
        "cats",
        "a cat!",
        "écat",
    ],
    *[
        "cat_",
        "dog cat",
        "0",
        "7",
        "42",
        "123",
        "٣",
        "²",
        "éé",
        "я",
        "ёж",
        "中",
        "José",
        "O'Neil-Ré",
    ],
    *["\t", "a b", "a.b", "ab12", "a-1", "1.2.3.4", "ff00", "a, b", '"a"', "a" * 1200, "a" * 1199],
]

SHAPES = [
    *[
        "",
        "a",
        ".",
        ".+",
        ".{2}",
        "a.b",
        "..?",
        r"\d",
        r"\d+",
        r"\D",
        r"\w+",
        r"\W",
        r"\s",
        r"\S+",
        r"[\s,]",
    ],
    *[
        r"[^\s,]+",
        r"[\w.-]+",
        r"[\d.]+",
        "[0-9a-f]{4}",
        "[A-Za-z]",
        "[ -~]+",
        "[!-~]",
        r"[^ -~]",
        "[^ ]+",
    ],
    *[
        '"[^"]*"',
        "[^a]",
        "[^a]{2}",
        r"[\t ]",
        r"[^\t]+",
        "a|ab|",
        "(a|)b",
        "(ab)+",
        "(a{2})?",
        "a{0,2}b",
    ],
    *[r"\??/", r"\${2}", "%{2}", "%%{2}", "[:;]a[:,]"],
    *["a{1200}", r"\d{1,3}(\.\d{1,3}){3}", r"\w+(, \w+)*", r"(?<first_name>[a-z]+)(ab)?(?<n>\d*)"],
    *[
        "é{2}",
        "[éЖ]+",
        "[а-яё]+",
        "[^é]",
        "[一-鿿]+",
        "[一-鿿]{1,300}",
        r"\p{L}",
        r"\p{L}+",
        r"\p{L}{2}",
        r"[\p{L}\p{M}]+",
    ],
    *[
        r"[\p{L}\d]+",
        r"[\p{L}\w.]+",
        r"[\p{L}' -]+",
        r"[^\p{L}]",
        r"[^\p{L}\d ]+",
        r"[^\x00-\x7F]+",
    ],
    *["😀{2}", "[😀😁]", "[a😀-🙏]+", "[🌀-🧿]", "[^😀]", r"a[\r\x1B]", r"[^\r]+", r"[\x7F\u200B\uFEFF]"],
    *[
        r".*\bcat\b.*",
        r".*\b.",
        r"a\b.*",
        r"~(.*\bcat\b.*)",
        ".*cat.*&.*dog.*",
        "~(.*ab)",
        "~(a.*)&..?",
    ],
    *[r"\w+&.*\d.*&~(.*b)&.{2,}", r"([a-z]+&~(.*ab.*))\d*", r".*(\b[a-z]+\b&.*s).*"],
]

SELECTIONS = [
    ["a/b#{1}", "c/d#{22}", "e/f#{333}"],
    ["$a@example", "$bc@example", "$def@example"],
    ['say "it\'s" `1`', 'say "it\'s" `22`', 'say "it\'s" `333`'],
    ["C:\\tmp\\a[1]", "C:\\tmp\\bc[22]", "C:\\usr\\def[3]"],
    ["a]]=]^-1", "b]]=]^-22", "c]]=]^-333"],
    ["<1> & ~2% = (3)*", "<44> & ~5% = (66)*"],
    ["1\tone", "22\ttwo", "333\tthree"],
    ["José", "Zoë", "Łukasz", "Ann"],
    ["ошибка 1", "готово 22", "начало 333"],
    ["東京 1", "大阪 22", "名古屋 333"],
    ["cafe\u0301", "nai\u0308ve", "plain"],
    ["हिन्दी", "नमस्ते", "भारत"],
    ["ok 😀", "ok 🧀", "ok 🚀"],
    ["😀😀 1", "😀😀😀 22", "😀 333"],
    ["🇫🇷 1", "🇯🇵 22", "🇧🇷 333"],
    ["👍🏽 a", "👩\u200d💻 bc", "❤\ufe0f def"],
    ["a\u0301b", "e\u0300c", "o\u0302d"],
    ["𠀋一", "東京", "𠮷田"],
    ["1: a b\u2028c", "22: de, f!", "333: g (h) i\x85j"],
    ["\x1b[31m1\x1b[0m", "\x1b[32m22\x1b[0m"],
    ["1\u00a0kg", "22\u00a0kg", "a\u200b3\u00a0kg"],
]


def quote(text: str) -> str:
    return "".join(f"\\x{{{ord(c):X}}}" for c in text)


def awkward_classes() -> list[str]:
    """Classes of the characters whose place in a bracket matters, and of any others."""
    pick = random.Random(1)
    special = "[]^-\\"
    sets = [a + b for a in special for b in special + ".:=&$" if a < b or b not in special]
    sets += [c + "a" for c in PUNCTUATION] + [
        special,
        PUNCTUATION,
        ":a",
        "#{",
        "#$a",
        "#@a",
        "+,-.",
    ]
    sets += [
        "".join(pick.sample(special, 2) + pick.sample(PUNCTUATION + "ad0", 3)) for _ in range(30)
    ]
    return [f"[{negate}{quote(members)}]" for members in sets for negate in ("", "^")]


PLAIN_PROBES = list(dict.fromkeys([*PUNCTUATION, *TRICKY_TEXT, *PLAIN_LINES]))

# Each round prints its patterns for its probes, and so with their hazards.
ROUNDS = [
    (SHAPES, [probe for probe in PLAIN_PROBES if probe.isascii()]),
    ([*SHAPES, *map(quote, [*PUNCTUATION, *TRICKY_TEXT]), *awkward_classes()], PLAIN_PROBES),
    ([*SHAPES, *map(quote, HAZARDOUS_TEXT)], PLAIN_PROBES + HAZARDOUS_TEXT),
]
