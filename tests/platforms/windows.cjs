// windows.cjs EXTENSION: for Node.js on Windows, whose pipes to a child are those of VS Code.
const assert = require("node:assert/strict");
const { spawn, spawnSync } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const os = require("node:os");
const { test } = require("node:test");
const rpc = require("../../editors/vscode/node_modules/vscode-jsonrpc/lib/node/main.js");

const program = process.argv[2] + "/bin/inferex.exe";

async function start(processId = null) {
  const server = spawn(program, ["lsp"]);
  const connection = rpc.createMessageConnection(server.stdout, server.stdin);
  connection.listen();
  await connection.sendRequest("initialize", { processId, capabilities: {} });
  return { server, connection, exit: once(server, "exit") };
}

test("the server answers, and exits while its input is still open", async () => {
  assert.equal(process.platform, "win32");
  const { connection, exit } = await start(process.pid);
  const long = "größe\x1a".repeat(9000);
  const replies = [1, 2, 3, 4].map((n) =>
    connection.sendRequest("inferex/test", { regex: "^(.*)$", lines: [long + n] }),
  );
  for (const [index, { results }] of (await Promise.all(replies)).entries()) {
    assert.equal(results[0].groups[0].text, long + (index + 1));
  }
  await connection.sendRequest("shutdown");
  await connection.sendNotification("exit");
  assert.deepEqual(await exit, [0, null]);
});

test("the server ends with its editor, and no sooner", async () => {
  const editor = await start();
  const { connection, exit } = await start(editor.server.pid);
  await new Promise((resolve) => setTimeout(resolve, 1500));
  await connection.sendRequest("inferex/infer", { examples: ["AB-12"] });
  editor.server.kill();
  assert.deepEqual(await exit, [1, null]);
});

test("a log file under ~ is in the user's profile", () => {
  const home = fs.mkdtempSync(os.tmpdir() + "\\Zoë 日本");
  const initializationOptions = { logFile: "~/inferex.log", logLevel: "info" };
  const params = { capabilities: {}, initializationOptions };
  const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "initialize", params });
  spawnSync(program, ["lsp"], {
    input: `Content-Length: ${body.length}\r\n\r\n${body}`,
    env: { ...process.env, USERPROFILE: home },
  });
  assert.match(fs.readFileSync(home + "\\inferex.log", "utf8"), /positions in/);
});
