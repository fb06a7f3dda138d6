/** Lists that outlive a reload. Where storage is blocked or full, they live in memory alone. */

/**
 * @param {string} name
 * @returns {any[]}
 */
export function recall(name) {
  try {
    return JSON.parse(sessionStorage.getItem(name) ?? "[]");
  } catch {
    return [];
  }
}

/**
 * @param {string} name
 * @param {unknown[]} list
 */
export function keep(name, list) {
  try {
    sessionStorage.setItem(name, JSON.stringify(list));
  } catch {}
}
