/** Holds the scripts to the supported browsers. Biome and TypeScript check everything else. */

import { PHONES, TELEVISIONS, televisionFiles } from "./browsers.mjs";
import { missingGlobals, missingProperties } from "./missing-apis.mjs";

// Properties of the scripts' own objects, and of htmx's, that some new browser object also has.
const OWN_NAMES = ["entry", "ink", "isError", "lines", "move", "path", "pulse", "queue"];
// The only syntax before ES2022 that a supported browser lacks.
const LOOKBEHIND = {
  selector: "Literal[regex.pattern=/\\(\\?<[=!]/]",
  message: "Safari has lookbehind only from 16.4.",
};

/**
 * @param {string[]} files
 * @param {number} ecmaVersion
 * @param {Record<string, number>} browsers
 */
const hold = (files, ecmaVersion, browsers) => ({
  files,
  languageOptions: { ecmaVersion },
  linterOptions: { reportUnusedDisableDirectives: "error" },
  rules: {
    "no-restricted-globals": ["error", ...missingGlobals(browsers)],
    "no-restricted-properties": ["error", ...missingProperties(browsers, OWN_NAMES)],
    "no-restricted-syntax": ["error", LOOKBEHIND],
  },
});

export default [
  hold(["static/js/**/*.js"], 2021, PHONES),
  hold(televisionFiles(".js"), 2019, TELEVISIONS),
];
