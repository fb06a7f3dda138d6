/** Requests that a script sends itself, and what their answers mean. */

import { basePath } from "./base-path.js";

/**
 * @typedef {object} Answer
 * @property {number} status 0 if the site is out of reach.
 * @property {string} text
 * @property {string | null} redirect
 * @property {string} refusal The message of a refused entry.
 * @property {boolean} kept Whether the site keeps it all the same, and shows it.
 */

const CSRF_COOKIE = new RegExp(`(?:^|; )csrftoken${basePath.replace(/\//g, "_")}=(\\w+)`);
const PATIENCE_MS = 10000;
/** After these statuses the same request may succeed in a moment. 0 stands for no answer. */
const TEMPORARY = [0, 408, 429, 502, 503, 504];
const RETRY_MS = [300, 700, 1500, 3000];
/** @type {Record<number, string>} */
const FAILURES = { 401: "loggedOut", 403: "forbidden", 404: "gone", 413: "large", 507: "full" };

/** @param {Answer} answer */
export const isTemporary = (answer) => TEMPORARY.includes(answer.status);

/** @param {number} failures So far, in a row. */
export const retryDelay = (failures) => RETRY_MS[Math.min(failures, RETRY_MS.length) - 1];

/**
 * The name of the sentence in `outbox.html` that explains a failure.
 * @param {Answer} answer
 */
export const failureOf = (answer) =>
  FAILURES[answer.status] || (answer.redirect ? "gone" : "broken");

/** Logging in changes the token, so prefer the cookie's to the one in the page. */
function csrfToken() {
  const inPage = JSON.parse(document.body.getAttribute("hx-headers") || "{}")["X-CSRFToken"];
  const inCookie = CSRF_COOKIE.exec(document.cookie);
  return inCookie ? inCookie[1] : inPage || "";
}

/** Fetching any whole page sets the CSRF cookie again if it has gone. */
export async function renewToken() {
  if (!CSRF_COOKIE.test(document.cookie)) await fetch(`${basePath}/`).catch(() => null);
}

/** @param {Record<string, unknown>} values */
export function asForm(values) {
  const pairs = Object.entries(values).flatMap(([name, value]) =>
    [value].flat().map((each) => [name, String(each)]),
  );
  return new URLSearchParams(pairs);
}

/**
 * Televisions and older iPhones lack `AbortSignal.timeout`.
 * @param {number} milliseconds
 */
export function timeout(milliseconds) {
  const abort = new AbortController();
  setTimeout(() => abort.abort(), milliseconds);
  return abort.signal;
}

/**
 * Asks as htmx does, so that the answer is a fragment and a redirect is not followed.
 * @param {string} url
 * @param {BodyInit} [body] With one, it is a post.
 * @param {number} [patience] In milliseconds.
 * @returns {Promise<Answer>}
 */
export async function request(url, body, patience = PATIENCE_MS) {
  /** @type {Record<string, string>} */
  const headers = { "HX-Request": "true", "HX-Current-URL": location.href, "X-CSRFToken": csrfToken() };
  if (body && !(body instanceof URLSearchParams)) headers["Content-Type"] = "application/octet-stream";
  const signal = timeout(patience);
  try {
    const method = body ? "POST" : "GET";
    const response = await fetch(url, { method, headers, body, signal, redirect: "manual" });
    // A proxy with a log-in of its own redirects in the ordinary way, which hides the address.
    const diverted = response.type === "opaqueredirect";
    const { refused = {} } = JSON.parse(response.headers.get("HX-Trigger") || "{}");
    return {
      status: diverted ? 401 : response.status,
      text: await response.text(),
      redirect: response.headers.get("HX-Redirect"),
      refusal: refused.message || "",
      kept: Boolean(refused.kept),
    };
  } catch {
    return { status: 0, text: "", redirect: null, refusal: "", kept: false };
  }
}
