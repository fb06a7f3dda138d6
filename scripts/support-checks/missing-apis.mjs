/** Which names of JavaScript and the DOM a set of browsers lacks, by MDN's compatibility data. */

import data from "@mdn/browser-compat-data" with { type: "json" };

/** @typedef {Record<string, number>} Browsers */
/** @typedef {import("@mdn/browser-compat-data").Identifier} Feature */

/**
 * @param {Feature} feature
 * @param {string} browser
 * @param {number} version
 */
function works(feature, browser, version) {
  const statements = [feature.__compat.support[browser]].flat();
  const plain = statements.filter((each) => !(each.flags || each.prefix || each.alternative_name));
  const number = (/** @type {unknown} */ text) => Number.parseFloat(String(text).replace("≤", ""));
  return plain.some(
    (each) => number(each.version_added) <= version && !(number(each.version_removed) <= version),
  );
}

/**
 * A linter sees a name but not its object, so it passes a name that any one object has everywhere.
 * @param {[string, Feature][]} features
 * @param {Browsers} browsers
 */
function missing(features, browsers) {
  /** @type {Map<string, string[]>} */
  const lacking = new Map();
  for (const [key, feature] of features) {
    const name = key.replace(/_static$/, "");
    if (!/^[a-z\d]+$/i.test(name) || !feature.__compat) continue;
    const without = Object.entries(browsers).filter((browser) => !works(feature, ...browser));
    if (without.length < (lacking.get(name)?.length ?? Infinity)) {
      lacking.set(
        name,
        without.map((browser) => browser.join(" ")),
      );
    }
  }
  const names = [...lacking].filter(([, without]) => without.length);
  return names.map(([name, without]) => ({
    name,
    message: `It is missing in ${without.join(", ")}.`,
  }));
}

const objects = [...Object.entries(data.api), ...Object.entries(data.javascript.builtins)];

/** @param {Browsers} browsers */
export const missingGlobals = (browsers) =>
  missing([...objects, ...Object.entries(data.api.Window)], browsers);

/**
 * Members of any object, and those of an object that is called by its name.
 * @param {Browsers} browsers
 * @param {string[]} ownNames What the scripts' own objects happen to share with a browser's.
 */
export function missingProperties(browsers, ownNames) {
  const members = missing(
    objects.flatMap(([, object]) => Object.entries(object)),
    browsers,
  );
  const named = {
    ...data.api,
    ...data.javascript.builtins,
    navigator: data.api.Navigator,
    document: data.api.Document,
  };
  return [
    ...members
      .filter(({ name }) => !ownNames.includes(name))
      .map(({ name, message }) => ({ property: name, message })),
    ...Object.entries(named).flatMap(([object, each]) =>
      missing(Object.entries(each), browsers).map(({ name, message }) => ({
        object,
        property: name,
        message,
      })),
    ),
  ];
}
