/** The checks must fail on what the browsers lack, also after their data or plugins are updated. */

import assert from "node:assert/strict";
import { resolve } from "node:path";
import { test } from "node:test";
import { ESLint } from "eslint";
import stylelint from "stylelint";
import scriptRules from "./eslint.config.mjs";
import styleRules from "./stylelint.config.mjs";

const eslint = new ESLint({ overrideConfigFile: true, overrideConfig: scriptRules });

/**
 * @param {string} file
 * @param {string} code
 */
async function passes(file, code) {
  const path = resolve("static", file);
  if (file.endsWith(".js")) return !(await eslint.lintText(code, { filePath: path }))[0].errorCount;
  return !(await stylelint.lint({ code, codeFilename: path, config: styleRules })).errored;
}

// The television reaches this script only through the imports of an import.
const SCRIPTS = { television: "js/drawing/strokes.js", phone: "js/outbox.js" };
const STYLES = { television: "css/word-cards.css", phone: "css/parts.css" };
const ONLY_ON_PHONES = [
  [SCRIPTS, ["a ??= 1", "a?.b", "a = 1_000", "a.replaceAll(1, 2)", "a.at(-1)", "a.submitter"]],
  [STYLES, ["a:has(b) {}", "a:is(b) {}", "a { display: flex; gap: 1px }", "a { inset: 0 }"]],
  [
    STYLES,
    ["a { width: min(1px, 2vw) }", "a { aspect-ratio: 1 }", "a { overflow-wrap: anywhere }"],
  ],
];
const NOWHERE = [
  [
    SCRIPTS,
    ["a.requestSubmit()", "AbortSignal.timeout(1)", "new CompressionStream()", "/(?<=a)b/"],
  ],
  [STYLES, ["a { color: color-mix(in srgb, red, blue) }", "a { & b { color: red } }"]],
];

for (const [cases, onPhones] of [
  [ONLY_ON_PHONES, true],
  [NOWHERE, false],
]) {
  for (const [files, planted] of cases) {
    for (const code of planted) {
      test(code, async () => {
        assert.equal(await passes(files.television, code), false);
        assert.equal(await passes(files.phone, code), onPhones);
      });
    }
  }
}
