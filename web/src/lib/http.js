/** @import { Problem } from "../../api/types.js" */
import { observe } from "./clock.js";

/** An answer other than success. Status 0 means that none came. */
export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {Partial<Problem> | { code: "offline" | "in_doubt", detail?: undefined, errors?: undefined }} problem
   *   the answer's body. The page itself gives the codes `offline` (no answer) and `in_doubt` (none after many tries).
   */
  constructor(status, problem, retryAfterSeconds = 1) {
    super(problem.detail);
    this.status = status;
    this.code = problem.code ?? "unavailable";
    this.errors = problem.errors ?? [];
    this.problem = problem;
    this.retryAfterSeconds = retryAfterSeconds;
    /** @type {Map<string, string>} What the form that was refused calls the API's fields. */
    this.labels = new Map();
  }

  /** Whether the request may have been carried out all the same. */
  get leavesDoubt() {
    return this.status === 0 || this.status >= 500;
  }

  /** Whether the same request may succeed a little later. */
  get isTemporary() {
    return this.leavesDoubt || this.status === 429;
  }
}

const TIMEOUT_MILLIS = 60_000;

/**
 * One request. Its body is a file or JSON. Returns the reply's JSON if it has any, or the CSV file that it is.
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body]
 * @param {Record<string, string>} [headers]
 * @param {AbortSignal} [signal] ends it early, with the signal's reason
 * @returns {Promise<any>}
 */
export async function send(method, path, body, headers = {}, signal = undefined) {
  const sentAt = performance.now();
  let response, json;
  const isJson = body !== undefined && !(body instanceof Blob);
  const movesFile = body instanceof Blob || /\/export\b/.test(path);
  const timeout = AbortSignal.timeout(movesFile ? 10 * TIMEOUT_MILLIS : TIMEOUT_MILLIS);
  try {
    response = await fetch(path, {
      method,
      headers: isJson ? { ...headers, "Content-Type": "application/json" } : headers,
      body: body instanceof Blob ? body : JSON.stringify(body),
      signal: signal ? AbortSignal.any([signal, timeout]) : timeout,
    });
    if (response.headers.get("Content-Type")?.startsWith("text/csv")) return await response.blob();
    json =
      response.status === 204 || response.headers.get("Content-Length") === "0" ? undefined : await response.json();
  } catch {
    signal?.throwIfAborted();
    throw new Refusal(0, { code: "offline" });
  }
  if (!response.ok) {
    throw new Refusal(response.status, json, Number(response.headers.get("Retry-After") ?? 1));
  }
  if (json?.serverTime) {
    observe(json.serverTime, sentAt);
  }
  return json;
}

/** @param {number} millis */
export const pause = (millis) => new Promise((resolve) => setTimeout(resolve, millis));

/**
 * A wait, made up to half as long again at random. Without that, a crowd that was refused together would retry together.
 * @param {number} millis
 */
export const spread = (millis) => millis * (1 + Math.random() / 2);

/** A new idempotency key. crypto.randomUUID is missing on plain HTTP, except on localhost. */
export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
