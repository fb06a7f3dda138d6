/** Holds the styles to the supported browsers. Each plugin finds what the other misses. */

import { resolve } from "node:path";
import { PHONES, TELEVISIONS, televisionFiles } from "./browsers.mjs";

// Browserslist has its own name for one, and knows only the latest Chrome for Android.
const NAMES = { chrome: "chrome", firefox: "firefox", safari: "safari", safari_ios: "ios_saf" };

/** A page works without these. */
const OPTIONAL = [
  "at-rules.page",
  "properties.-webkit-hyphenate-limit-after",
  "properties.-webkit-hyphenate-limit-before",
  "properties.-webkit-tap-highlight-color",
  "properties.-webkit-touch-callout",
  "properties.hyphenate-limit-chars",
  "properties.overflow-anchor",
  "properties.text-size-adjust",
  "selectors.-moz-progress-bar",
  "selectors.-webkit-progress-bar",
  "selectors.-webkit-progress-value",
];
/** The site uses it in grids, which have always had it. */
const ONLY_IN_GRIDS = ["properties.align-content.flex_context.start_end"];
const IGNORED = [
  "css-math-functions", // It takes `minmax()` for one, and the other plugin finds the real ones.
  "css-overflow-anchor",
  "css-paged-media",
  "css-touch-action", // Only Safari without a touch screen lacks it.
];

/** @param {Record<string, number>} oldest */
function hold(oldest) {
  const browsers = Object.entries(NAMES).map(([name, theirs]) => `${theirs} ${oldest[name]}`);
  const allow = { features: [...OPTIONAL, ...ONLY_IN_GRIDS], partialImplementation: true };
  return {
    "plugin/browser-compat": [true, { browserslist: browsers, allow }],
    "plugin/no-unsupported-browser-features": [
      true,
      { browsers, ignore: IGNORED, ignorePartialSupport: true },
    ],
  };
}

// Neither plugin knows that Safari takes only the kind of line here, or that `anywhere` is newer.
const VALUES = "declaration-property-value-disallowed-list";
const NOT_ON_PHONES = { "text-decoration": [/ /] };
const NOT_ON_TELEVISIONS = { ...NOT_ON_PHONES, "overflow-wrap": ["anywhere"] };

export default {
  plugins: ["stylelint-browser-compat", "stylelint-no-unsupported-browser-features"],
  rules: { ...hold(PHONES), [VALUES]: NOT_ON_PHONES },
  overrides: [
    {
      files: televisionFiles(".css").map((file) => resolve(file)),
      rules: { ...hold(TELEVISIONS), [VALUES]: NOT_ON_TELEVISIONS },
    },
  ],
};
