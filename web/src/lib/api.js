import { newKey, pause, Refusal, send, spread } from "./http.js";
import { authorization, sessionSignal, user } from "./session.js";

const MAX_TRIES = 8;

/** The last POST and its idempotency key, if its outcome is still unknown. */
let unsettled = { request: "", key: "" };

/**
 * A request as the signed-in user, sent again if their token had to be renewed. It aborts when their session ends.
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body]
 * @param {Record<string, string>} [headers]
 */
export async function call(method, path, body, headers, session = sessionSignal()) {
  if (method !== "GET") unsettled = { request: "", key: "" };
  try {
    return await send(method, path, body, { ...headers, ...(await authorization(session)) }, session);
  } catch (failure) {
    if (!(failure instanceof Refusal) || failure.status !== 401 || !user.value) throw failure;
    return send(method, path, body, { ...headers, ...(await authorization(session, true)) }, session);
  }
}

/**
 * Sends an idempotent request, and retries it after a temporary failure, up to MAX_TRIES times.
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body]
 * @param {Record<string, string>} [headers]
 * @param {() => Promise<void>} [beforeRepeat] throws if the request is no longer wanted
 */
export async function insist(method, path, body, headers, beforeRepeat) {
  const session = sessionSignal();
  let inDoubt = false;
  for (let tries = 1; ; tries++) {
    try {
      if (tries > 1) await beforeRepeat?.();
      return await call(method, path, body, headers, session);
    } catch (failure) {
      if (!(failure instanceof Refusal && failure.isTemporary)) throw failure;
      inDoubt ||= failure.leavesDoubt;
      if (tries === MAX_TRIES) throw inDoubt ? new Refusal(0, { code: "in_doubt" }) : failure;
      await pause(spread(failure.retryAfterSeconds * 1000));
    }
  }
}

/**
 * A POST that takes effect once, because all its tries have one idempotency key. If the shop never answers, the key is
 * kept, so that the user's own next try is a repeat too, unless they do something else first.
 * @param {string} path
 * @param {unknown} [body]
 * @param {string} [ownKey] for a caller that keeps a key for longer, as a form does while it is open
 * @param {() => Promise<void>} [beforeRepeat] throws if the request is no longer wanted
 */
export async function postOnce(path, body, ownKey, beforeRepeat) {
  const request = JSON.stringify([user.value?.id, path, body]);
  const repeat = unsettled.request === request;
  const key = ownKey ?? (repeat ? unsettled.key : newKey());
  try {
    return await insist("POST", path, body, { "Idempotency-Key": key }, beforeRepeat);
  } catch (failure) {
    if (!(failure instanceof Refusal && failure.isTemporary)) throw failure;
    unsettled = { request, key };
    throw repeat ? new Refusal(0, { code: "in_doubt" }) : failure;
  }
}

/**
 * A path with the parameters that have a value.
 * @param {string} path
 * @param {Record<string, string | null | undefined>} parameters
 */
export function withQuery(path, parameters) {
  const [base, earlier] = path.split("?");
  const query = new URLSearchParams(earlier);
  Object.entries(parameters).forEach(([name, value]) => value && query.set(name, value));
  return query.size ? `${base}?${query}` : base;
}
