"""Code, JSON and markup."""

from markup import (
    CITIES,
    COMPANIES,
    LAST,
    Lines,
    PRODUCTS,
    date,
    document,
    f,
    hexes,
    maybe,
    money,
    n,
    name,
    one,
    path,
    rows,
    size,
    user,
    version,
    word,
    words,
)


@document
def json_lines() -> Lines:
    for i in rows():
        tag = maybe(f', "tag": "{f("tag", word())}"', 0.5)
        yield (
            f'{{"id": {f("id", i)}, "user": {{"name": "{f("name", name())}", "user_id":'
            f' {f("user", size())}}}{tag}, "score":'
            f' {f("score", one(str(n(0, 99)), str(n(-99, 999) / 10), "null"))}, "ok":'
            f' {f("ok", one("true false"))}}}'
        )


@document
def json_pretty() -> Lines:
    yield "["
    for _ in rows(5, 14):
        title = one(words(), words(), f'the \\"{word()}\\" {word()}')
        yield from [
            "  {",
            f'    "title": "{f("title", title)}",',
            f'    "version": "{f("version", version())}",',
            f'    "url": "{f("url", "https://example.com" + path())}",',
            f'    "size": {f("size", size())}',
            "  },",
        ]
    yield "]"


@document
def json_minified() -> Lines:
    yield "[" + ",".join(
        f'{{"sku":"{f("sku", hexes(6))}","qty":{f("qty", size(3))},'
        f'"name":"{f("name", one(*PRODUCTS))}"}}'
        for _ in rows()
    ) + "]"


@document
def html_links() -> Lines:
    yield from ["<html>", '<link rel="stylesheet" href="/main.css">', "<ul>"]
    for _ in rows():
        style = maybe(f' class="{f("class", word() + maybe(" active", 0.3))}"', 0.5)
        image = maybe(f'<img src="{f("image", path() + ".png")}" alt="{word()}">', 0.4)
        yield (
            f"  <li><a{style}"
            f' href="{f("link", path())}">{f("text", words(1, 3).title())}</a>{image}</li>'
        )
    yield "</ul>"


@document
def html_rows() -> Lines:
    yield "<table><tr><th>Item</th><th>City</th><th>Price</th></tr>"
    for _ in rows():
        yield (
            f"<tr><td>{f('item', one(*PRODUCTS))}</td><td>{f('city', one(*CITIES))}</td>"
            f'<td class="num">${f("price", money(3))}</td></tr>'
        )
    yield "</table>"


@document
def xml_dependencies() -> Lines:
    for _ in rows(5, 14):
        yield from [
            "<dependency>",
            f"  <groupId>{f('group', 'org.' + word() + maybe('.' + word()))}</groupId>",
            f"  <artifactId>{f('artifact', word() + maybe('-core'))}</artifactId>",
            f"  <version>{f('version', one(version(), '${' + word() + '.version}'))}</version>",
            "</dependency>",
        ]


@document
def python_code() -> Lines:
    for _ in rows(3, 6):
        yield f"import {f('module', word() + maybe('.' + word(), 0.3))}"
    for _ in rows(6, 14):
        indent = one("", "    ")
        yield from [
            "",
            (
                f"{indent}def"
                f" {f('function', maybe('_', 0.2) + word() + maybe('_' + word()))}"
                f"({f('parameters', maybe(words(1, 3).replace(' ', ', ')))}):"
            ),
            (
                f"{indent}    {word()} ="
                f' os.getenv("{f("variable", words(1, 2).upper().replace(" ", "_"))}"'
                f'{maybe(", None", 0.4)})'
            ),
            f'{indent}    log.{f("level", one("info debug warning"))}("{f("message", words())}")',
            f"{indent}    return {word()}({n(0, 9)})",
        ]


@document
def c_header() -> Lines:
    for _ in rows(3, 6):
        yield f"#include <{f('header', maybe('sys/', 0.3) + word() + '.h')}>"
    for _ in rows():
        yield one(
            f"#define {f('macro', words(1, 3).upper().replace(' ', '_'), 24)}"
            f" {f('value', one(str(size()), '0x' + hexes(4), '(-1)'))}"
            + maybe(f"  /* {f('comment', words())} */", 0.5),
            f"{one('int', 'void', 'static size_t', 'char')}"
            f" {f('function', word() + '_' + word())}(int {word()});",
        )


@document
def css_rules() -> Lines:
    for _ in rows(6, 16):
        yield from [
            f".{f('class', word() + maybe('-' + word()))} {{",
            f"  color: {f('color', '#' + hexes(int(one('3 6 6'))))};",
            f"  margin: {f('pixels', n(1, 40))}px {one('auto', f('pixels', n(1, 9)) + 'px')};",
            f"  z-index: {n(1, 99)};",
            f"  border: thin solid {f('color', '#' + hexes(6))};",
            "}",
        ]


@document
def javascript_calls() -> Lines:
    for _ in rows():
        yield one(
            f"import {{ {word()} }} from '{f('module', one('./', '../', '@app/', '') + word())}';",
            f"  const {f('constant', word() + maybe(word().title()))} ="
            f" t('{f('key', word() + '.' + word())}');",
            f"  show(split('{word()}'), t('{f('key', word() + '.' + word() + '_' + word())}', {{ n"
            " }));",
            f"  // TODO({f('owner', user())}): {words()}",
        )


@document
def sql_inserts() -> Lines:
    for i in rows():
        last = one(*LAST).replace("'", "''")
        yield (
            f"INSERT INTO people VALUES ({f('id', i)}, '{f('last', last)}',"
            f" '{f('company', one(*COMPANIES))}', {f('salary', one(money(), 'NULL'))},"
            f" '{f('hired', date())}');"
        )


@document
def ini_file() -> Lines:
    for _ in rows(4, 9):
        yield f"[{f('section', word() + maybe('.' + word(), 0.3))}]"
        for _ in rows(2, 5):
            yield (
                f"{f('key', word() + maybe('_' + word()))}{one(' = ', ' = ', '=')}"
                f"{f('value', one(str(size()), path(), words(1, 3), 'true'))}"
            )
        yield ""


@document
def urls() -> Lines:
    for _ in rows():
        query = [
            f"id={f('id', size())}",
            f"utm_source={f('source', word() + maybe('-x', 0.3))}",
            f"uid={size()}",
        ][:: int(one("1 -1"))]
        yield (
            f"{f('scheme', one('http https'))}://{f('host', maybe('www.') + word() + '.example')}"
            f"{maybe(':8080', 0.2)}{f('path', path())}?{'&'.join(query)}"
        )
