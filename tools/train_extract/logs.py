"""Logs and the output of tools."""

from markup import (
    FIRST,
    Lines,
    clock,
    date,
    document,
    f,
    file,
    hexes,
    ip,
    maybe,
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

BROWSER = "Mozilla/5.0 (X11; Linux) Gecko/2010"


def thread() -> str:
    return one("main", f"pool-1-thread-{n(1, 9)}", f"IPC Server handler {n(1, 9)} on 8020")


def unpadded_time() -> str:
    return f"2024{n(1, 12):02}{n(1, 28):02}-{n(0, 23)}:{n(0, 59)}:{n(0, 59)}:{n(0, 999)}"


@document
def compiler_messages() -> Lines:
    for _ in rows():
        yield (
            f"{f('file', 'src' + maybe('/' + word()) + '/' + file())}:"
            f"{f('line', size(3))}:{f('column', n(1, 80))}:"
            f" {f('level', one('warning error note'))}: {words()} '{f('symbol', word())}'"
            + maybe(f" [{f('flag', '-W' + word() + maybe('-' + word()))}]")
        )
        if n(0, 1):
            yield from [f"  {size(3)} |   {word()}({word()}, {n(0, 9)});", "      |   ^~~~"]


@document
def stack_traces() -> Lines:
    for _ in rows(3, 6):
        yield f"{f('exception', 'java.lang.' + word().title() + 'Exception')}: {words()}"
        for _ in rows(3, 8):
            owner = word().title()
            yield (
                "\tat"
                f" com.{word()}.{owner}.{f('method', one(word(), word() + 'All', '<init>'))}"
                f"({f('file', owner + '.java')}:{f('line', size(3))})"
            )


@document
def access_log() -> Lines:
    for _ in rows(40, 120):
        yield (
            f"{f('client', one(ip(), ip(), ip(), '2001:db8::' + hexes(3)))} -"
            f" {f('user', one('-', '-', user()))} "
            f"[{f('time', f'{n(10, 28)}/Mar/2024:{clock()} +0000')}]"
            f" \"{f('method', one('GET GET POST HEAD'))} "
            f"{f('path', path() + maybe('?q=' + word(), 0.2))} HTTP/1.1\""
            f" {f('status', one('200 200 304 404 500'))} "
            f"{f('bytes', one(str(size()), str(size()), '-'))} \"-\""
            f" \"{f('agent', one('curl/8.1', BROWSER, 'Go-http-client/1.1'))}\""
        )


@document
def logfmt() -> Lines:
    for _ in rows(30, 100):
        yield (
            f"ts={f('time', date() + 'T' + clock() + 'Z')}"
            f" level={f('level', one('info info warn error'))} "
            + maybe(f"user={f('user', user())} ")
            + maybe(f"superuser={user()} ", 0.2)
            + f'msg="{f("message", words())}"'
            + maybe(f" took={f('took', size(3))}ms")
            + maybe(f" src={f('source', ip())}", 0.5)
        )


@document
def auth_log() -> Lines:
    for _ in rows(60, 160):
        message = one(
            f"Accepted publickey for {f('accepted', user())} from {f('accepted_from', ip())} port"
            f" {size(5)} ssh2",
            f"Failed password for {maybe('invalid user ', 0.4)}{f('failed', user())} from {ip()}"
            f" port {f('failed_port', size(5))} ssh2",
            f"Received disconnect from {f('left', ip())}: 11: Bye Bye [preauth]",
            f"pam_unix(cron:session): session opened for user {f('opened', user())} by"
            f" (uid={n(0, 1)})",
            f"pam_unix(cron:session): session closed for user {user()}",
            f"Connection closed by {f('closed', ip())} [preauth]",
        )
        yield (
            f"{f('month', one('Nov Dec'))} {f('day', n(1, 28), -2)} {f('time', clock())}"
            f" {f('host', one('gate web-1 db2'))}"
            f" {f('program', one('sshd sshd CRON systemd-logind'))}[{f('pid', size(5))}]: {message}"
        )


@document
def java_log() -> Lines:
    for _ in rows(60, 160):
        block = f"blk_{one('', '-')}{n(10**9, 10**12)}"
        message = one(
            f"Received block {f('received', block)} of size {f('size', size(8))} from"
            f" /{f('sender', ip())}",
            f"Deleting block {f('deleted', block)} file {f('file', path())}",
            f"Served block {block} to /{f('reader', ip())}",
            f"Responder {f('responder', n(0, 2))} for block {block} terminating",
            f"Retrying in {f('wait', size(3))} ms, attempt {f('attempt', n(1, 9))} of 10",
            f"Task {f('task', f'{n(0, 40)}.0')} finished in {f('took', size(4))} ms",
            f"{f('count', size(3))} entries evicted",
            words().capitalize(),
        )
        yield (
            f"{f('date', date())} {f('time', f'{clock()},{n(0, 999):03}')}"
            f" {f('level', one('INFO INFO INFO WARN ERROR'), 5)}"
            f" [{f('thread', thread())}]"
            f" {f('logger', 'org.' + word() + '.' + word().title() + maybe('$Inner', 0.2))}:"
            f" {message}"
        )


@document
def device_log() -> Lines:
    for _ in rows(60, 160):
        message = one(
            f"onStep count={f('steps', size(4))}, total = {f('total', size())}",
            f"setState {f('state', one('true false'))}",
            f"flush: {f('first', size(4))}##{f('second', size(4))}##{f('third', size())}",
            f"battery level:{f('battery', n(1, 100))}",
            f"open {f('opened', path())} failed, code {f('code', n(-9, 40))}",
            f"read {path()} done, code {n(0, 1)}",
            word() + "()",
        )
        yield (
            f"{f('time', unpadded_time())}|"
            f"{f('part', word().title() + maybe('_' + word().upper()))}|"
            f"{f('pid', size())}|{message}"
        )


@document
def proxy_log() -> Lines:
    for _ in rows(60, 160):
        host = f"{word()}.example:{one('80 443 5070')}"
        sent = f"{f('sent', size())} bytes{maybe(f' ({n(10, 999) / 10} KB)', 0.5)} sent"
        message = one(
            f"{f('opened', host)} open through proxy"
            f" {f('proxy', 'gate.example:' + one('3128 8080'))} HTTPS",
            f"{f('closed', host)} close, {sent}, {f('got', size())} bytes received, lifetime"
            f" {f('life', one('<1 sec', clock()[3:]))}",
            f"{f('failed', host)} error : Could not connect, status"
            f" {f('status', one('403 502 504'))}",
        )
        yield (
            f"[{f('time', f'{n(10, 12)}.{n(10, 28)} {clock()}')}]"
            f" {f('program', one('chrome.exe', 'Sync Tool.exe', 'git.exe *64'))} - {message}"
        )


@document
def test_output() -> Lines:
    for _ in rows():
        test = f"test_{word()}{maybe('[' + word() + '-1]', 0.2)}"
        fails = n(0, 3) == 0
        yield (
            f"tests/{f('file', 'test_' + word() + '.py')}::{f('failed', test) if fails else test}"
            f" {f('result', 'FAILED' if fails else one('PASSED PASSED SKIPPED'))}"
            f" [{f('percent', n(1, 100), -3)}%]"
        )


@document
def chat() -> Lines:
    for _ in rows():
        yield (
            f"[{f('date', us_date())}, {f('time', clock()[:5])}]"
            f" {f('who', one(name(), one(*FIRST)))}:"
            f" {f('text', words() + one('', '?', ': ok', ' at 10:30'))}"
        )


@document
def mixed_events() -> Lines:
    for _ in rows(20, 60):
        pairs = [
            f"user={f('user', user())}",
            f"id={f('id', one(str(size()), hexes(6)))}",
            f"by={user()}",
            f"path={f('path', path())}",
            f"status={f('status', one('ok failed 404'))}",
            f"uid={size()}",
        ]
        chosen = [pair for pair in sorted(pairs, key=lambda _: n(0, 9)) if n(0, 1)]
        yield " ".join([clock(), words(1, 3), *chosen, maybe(words(1, 2), 0.5)]).strip()


@document
def mixed_messages() -> Lines:
    for _ in rows(20, 60):
        parts = [
            f"took {f('took', size(3))}ms",
            f"waited {size(3)}ms",
            f"from {f('from', ip())}",
            f"to {ip()}",
            f"on port {f('port', size(4))}",
            f"(code {f('code', one('E12 W7 404'))})",
            f"for user {f('user', user())}",
        ]
        chosen = [part for part in sorted(parts, key=lambda _: n(0, 9)) if n(0, 2) == 0]
        yield " ".join([one("INFO WARN"), words(1, 3), *chosen, maybe(word(), 0.3)]).strip()


@document
def mixed_attributes() -> Lines:
    for _ in rows(15, 40):
        parts = [
            f'name="{f("name", words(1, 2))}"',
            f'id="{f("id", word() + str(n(1, 9)))}"',
            f"width={f('width', size(3))}",
            f'title="{words(1, 3)}"',
        ]
        chosen = [part for part in sorted(parts, key=lambda _: n(0, 9)) if n(0, 1)]
        yield f"{' ' * n(0, 4)}<{' '.join([word(), *chosen])}{one('> />')}"


@document
def mixed_objects() -> Lines:
    for _ in rows(15, 40):
        parts = [
            f'"name": "{f("name", one(name(), word()))}"',
            f'"id": {f("id", size())}',
            f'"size": {size()}',
            f'"note": "{words(1, 3)}"',
            f'"state": "{f("state", one("open closed n/a"))}"',
        ]
        yield "{" + ", ".join(
            part for part in sorted(parts, key=lambda _: n(0, 9)) if n(0, 2)
        ) + "}"
