const assert = require("node:assert/strict");
const { setTimeout: sleep } = require("node:timers/promises");

/** Returns the condition's first truthy value. */
exports.until = async function (what, condition) {
  for (const deadline = Date.now() + 60_000; Date.now() < deadline; await sleep(25)) {
    const value = await condition();
    if (value) return value;
  }
  assert.fail(`timed out waiting for ${what}`);
};

exports.assertSeparates = function (pattern, accepted, rejected) {
  const regex = new RegExp(pattern, "u");
  const matched = [...accepted, ...rejected].filter((line) => regex.test(line));
  assert.deepEqual(matched, accepted, `${pattern} matches ${JSON.stringify(matched)}`);
};
