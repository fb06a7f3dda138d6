/** The oldest browsers that docs/phones.md promises, and the files that a television loads. */

import { readFileSync } from "node:fs";
import { posix } from "node:path";

// The names are those of MDN's compatibility data.
export const PHONES = {
  chrome: 108,
  chrome_android: 108,
  firefox: 121,
  safari: 15.4,
  safari_ios: 15.4,
};
export const TELEVISIONS = { ...PHONES, chrome: 76 };

const TEMPLATES = ["television", "screen"].map((name) => `templates/games/phones/${name}.html`);

/**
 * @param {string} file
 * @param {RegExp} pattern
 */
const found = (file, pattern) => [...readFileSync(file, "utf8").matchAll(pattern)].map((m) => m[1]);

/** @param {".js" | ".css"} ending */
export function televisionFiles(ending) {
  const named = TEMPLATES.flatMap((file) => found(file, /{% static ['"](.+?)['"]/g));
  const files = new Set(
    named.filter((name) => name.endsWith(ending)).map((name) => `static/${name}`),
  );
  // A set's loop also visits what is added on the way.
  for (const file of files) {
    for (const path of found(file, /\b(?:from|import) ["'](\..+?)["']/g)) {
      files.add(posix.join(posix.dirname(file), path));
    }
  }
  return [...files];
}
