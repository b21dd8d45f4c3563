// Each editor's script gets some logs. In each it inserts and hovers over the regex for eight lines,
// at several places, and then uses each other feature until its answer or picker shows. It returns
// {log: [[feature, milliseconds], ...]}.
import { execFileSync } from "node:child_process";
import path from "node:path";

import { Workbench } from "../../tests/editors/vscode/workbench.mjs";

// The small one first, before the large one weighs on the editor.
const logs = { "small.log": 200, "large.log": 250_000 };
const regex = String.raw`^\d{1,3}(?:\.\d{1,3}){3}$`;

function accessLogLine(i) {
  const pick = (count, salt) => (((i + 1) * salt * 2654435761) % 1000003) % count;
  const address = `10.${pick(256, 1)}.${pick(256, 2)}.${pick(256, 3)}`;
  const time = new Date(Date.UTC(2024, 2, 9) + i * 1733).toISOString();
  const request = `${["GET", "POST", "PUT"][pick(3, 4)]} /api/${["users", "orders"][pick(2, 5)]}/${pick(90000, 6)}`;
  return `${address} [${time}] "${request}" ${[200, 404, 500][pick(3, 7)]} ${pick(50000, 8)}\n`;
}

function logOf(length) {
  return Array.from({ length }, (_, i) => accessLogLine(i)).join("");
}

function report(editor, times) {
  const median = (values) =>
    Number(values.toSorted((a, b) => a - b)[values.length >> 1].toFixed(1));
  for (const [log, count] of Object.entries(logs)) {
    for (const feature of new Set(times[log].map(([name]) => name))) {
      const values = times[log].filter(([name]) => name === feature).map(([, time]) => time);
      console.log([editor, count, feature, median(values)].join("\t"));
    }
  }
}

const [binary, only] = process.argv.slice(2);
const workbench = new Workbench();
try {
  const files = Object.entries(logs).map(([log, length]) =>
    workbench.write(`host/${log}`, logOf(length)),
  );
  if (only !== "vscode") {
    const script = path.join(import.meta.dirname, "bench_nvim.lua");
    const args = ["--clean", "-n", "-l", script, binary, regex, ...files];
    report("Neovim", JSON.parse(execFileSync("nvim", args, { stdio: "pipe" })));
  }
  if (only !== "nvim") {
    workbench.write("host/bench.json", JSON.stringify({ logs: Object.keys(logs), regex }));
    const settings = { "workbench.editorLargeFileConfirmation": 1024 };
    await workbench.start(binary, { settings });
    const script = path.join(import.meta.dirname, "bench_vscode.cjs");
    const times = await workbench.runInExtensionHost(script);
    workbench.write("host/bare.log", logOf(logs["small.log"]));
    workbench.write("host/bench.json", JSON.stringify({ bareEdit: "bare.log" }));
    const bareEdit = await workbench.runInExtensionHost(script);
    times["small.log"].unshift(["a window's first edit, without Inferex", bareEdit]);
    report("VS Code", times);
  }
} finally {
  await workbench.stop();
}
