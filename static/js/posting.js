/** Requests that are not forms. */

/**
 * @param {string} url
 * @param {BodyInit} body
 * @param {number} patience In milliseconds.
 * @returns {Promise<Response | null>} Null if the site is out of reach.
 */
export function post(url, body, patience) {
  const token = JSON.parse(document.body.getAttribute("hx-headers") ?? "{}");
  const headers = { ...token, "Content-Type": "application/octet-stream" };
  const signal = AbortSignal.timeout?.(patience);
  return fetch(url, { method: "POST", headers, body, signal, redirect: "manual" }).catch(() => null);
}
