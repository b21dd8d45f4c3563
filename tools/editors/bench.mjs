// Each editor's script gets a folder of logs. In each log it selects eight lines, inserts their
// regex and hovers over it, at several places, and returns the times in ms: {log: {insert, hover}}.
import { execFileSync } from "node:child_process";
import path from "node:path";

import { Workbench } from "../../tests/editors/vscode/workbench.mjs";

const logs = { "small.log": 200, "large.log": 250_000 };

function accessLogLine(i) {
  const pick = (count, salt) => (((i + 1) * salt * 2654435761) % 1000003) % count;
  const address = `10.${pick(256, 1)}.${pick(256, 2)}.${pick(256, 3)}`;
  const time = new Date(Date.UTC(2024, 2, 9) + i * 1733).toISOString();
  const request = `${["GET", "POST", "PUT"][pick(3, 4)]} /api/${["users", "orders"][pick(2, 5)]}/${pick(90000, 6)}`;
  return `${address} [${time}] "${request}" ${[200, 404, 500][pick(3, 7)]} ${pick(50000, 8)}\n`;
}

function report(editor, times) {
  const median = (values) =>
    Number(values.toSorted((a, b) => a - b)[values.length >> 1].toFixed(1));
  for (const [log, count] of Object.entries(logs)) {
    const {
      insert: [first, ...insert],
      hover,
    } = times[log];
    const features = { "first insert": [first], insert, hover };
    for (const [feature, values] of Object.entries(features)) {
      console.log([editor, count, feature, median(values)].join("\t"));
    }
  }
}

const binary = process.argv[2];
const workbench = new Workbench();
try {
  const files = Object.entries(logs).map(([log, length]) =>
    workbench.write(`host/${log}`, Array.from({ length }, (_, i) => accessLogLine(i)).join("")),
  );
  const script = path.join(import.meta.dirname, "bench_nvim.lua");
  report(
    "Neovim",
    JSON.parse(
      execFileSync("nvim", ["--clean", "-n", "-l", script, binary, ...files], { stdio: "pipe" }),
    ),
  );
  await workbench.start(binary, { settings: { "workbench.editorLargeFileConfirmation": 1024 } });
  report(
    "VS Code",
    await workbench.runInExtensionHost(path.join(import.meta.dirname, "bench_vscode.cjs")),
  );
} finally {
  await workbench.stop();
}
