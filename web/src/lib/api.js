import { pause, Refusal, send } from "./http.js";
import { authorization, user } from "./session.js";

const MAX_TRIES = 8;

/**
 * A request as the signed-in user, sent again if their token had to be renewed.
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body]
 * @param {Record<string, string>} [headers]
 */
export async function call(method, path, body, headers) {
  try {
    return await send(method, path, body, { ...headers, ...(await authorization()) });
  } catch (failure) {
    if (!(failure instanceof Refusal) || failure.status !== 401 || !user.value) throw failure;
    return send(method, path, body, { ...headers, ...(await authorization(true)) });
  }
}

/**
 * A POST that takes effect once. It is repeated with one idempotency key until the shop says what became of it. If
 * the shop never does, the key is kept, so that the user's own next try, even after a reload, is a repeat too.
 * @param {string} path
 * @param {unknown} body
 */
export async function postOnce(path, body) {
  const request = JSON.stringify([user.value?.id, path, body]);
  // Not randomUUID, which a page on plain HTTP has only on localhost.
  const key = sessionStorage.getItem(request) ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
  sessionStorage.setItem(request, key);
  let inDoubt = false;
  for (let tries = 1; ; tries++) {
    try {
      const reply = await call("POST", path, body, { "Idempotency-Key": key });
      sessionStorage.removeItem(request);
      return reply;
    } catch (failure) {
      if (!(failure instanceof Refusal) || failure.status === 401) throw failure;
      if (!failure.leavesDoubt && failure.status !== 429) {
        sessionStorage.removeItem(request);
        throw failure;
      }
      inDoubt ||= failure.leavesDoubt;
      if (tries === MAX_TRIES) throw inDoubt ? new Refusal(0, { code: "in_doubt" }) : failure;
      // Spread out, or a crowd that was refused together would come back together.
      await pause(failure.retryAfterSeconds * 1000 * (1 + Math.random() / 2));
    }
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
