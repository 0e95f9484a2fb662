/** @import { Credentials, Profile, TokenPair } from "../../api/types.js" */
import { newKey, pause, Refusal, send } from "./http.js";
import { Store } from "./store.js";

/** @typedef {Profile & { login?: string }} User `login` differs with each sign-in */
/** @typedef {{ user: User, accessToken: string, refreshToken: string, renewAt: number }} Session */

/** @returns {Session | null} */
const stored = () => JSON.parse(localStorage.getItem("session") ?? "null");

/** Who is signed in. All tabs share it. */
export const user = new Store(stored()?.user);
addEventListener("storage", follow);

/** True from the moment that the shop has ended the user's login, until somebody signs in. */
export const loginEnded = new Store(false);

let lifetime = new AbortController();

/** @type {Promise<void> | undefined} */
let renewal;

/** A refresh token that the shop has refused. Another tab may have used it, and still be waiting for its reply. */
let spent = "";
const WAIT_FOR_OTHER_TAB_MILLIS = 3000;

/**
 * Aborts when the present session ends, in any tab. A visitor's time until they sign in is a session too.
 * Work that waits or retries keeps the signal that it began with, so it never runs as the next user.
 */
export const sessionSignal = () => lifetime.signal;

/** @param {Credentials} credentials */
export async function signIn(credentials, signal = sessionSignal()) {
  const tokens = await send("POST", "/api/auth/login", credentials, deviceHeader(), signal);
  const profile = await send("GET", "/api/auth/me", undefined, bearer(tokens), signal);
  const { id, username, roles } = profile;
  keep(tokens, { id, username, roles, login: newKey() }, signal);
}

/** The shop counts wrong passwords apart for a browser that has signed in before, so that no guesser can lock it out. */
export function deviceHeader() {
  if (!localStorage.getItem("device")) localStorage.setItem("device", newKey());
  return { "Device-Id": localStorage.getItem("device") ?? "" };
}

export async function signOut() {
  const refreshToken = stored()?.refreshToken;
  forget();
  // A failure does no harm: the browser has forgotten the refresh token, and it expires by itself.
  if (refreshToken) await send("POST", "/api/auth/logout", { refreshToken }).catch(() => {});
}

/**
 * The header for a request, with a token that is renewed when it is about to expire or has been refused.
 * @param {AbortSignal} signal of the session that the request belongs to
 * @param {number} [aheadMillis] also renews a token that would be due within this time
 * @returns {Promise<Record<string, string>>}
 */
export async function authorization(signal, refused = false, aheadMillis = 0) {
  const session = storedUnlessEnded(signal);
  if (session && session.refreshToken !== spent && (refused || Date.now() + aheadMillis > session.renewAt)) {
    // A refresh token works once, so requests share one renewal.
    renewal ??= renew(session, signal).finally(() => signal.aborted || (renewal = undefined));
    await renewal.catch((failure) => {
      // While auth is down, the old access token works until it expires.
      if (refused) throw failure;
    });
  }
  // The session ends only if both the access token and the refresh token were refused.
  if (refused && stored()?.refreshToken === spent) {
    await pause(WAIT_FOR_OTHER_TAB_MILLIS);
    if (storedUnlessEnded(signal)?.refreshToken === spent) {
      loginEnded.set(true);
      forget();
    }
  }
  const current = storedUnlessEnded(signal);
  return current ? bearer(current) : {};
}

/**
 * @param {Session} session
 * @param {AbortSignal} signal
 */
async function renew({ refreshToken, user }, signal) {
  try {
    keep(await send("POST", "/api/auth/refresh", { refreshToken }, {}, signal), user, signal);
  } catch (failure) {
    if (!(failure instanceof Refusal) || failure.status !== 401) throw failure;
    spent = refreshToken;
  }
}

/**
 * @param {TokenPair} tokens
 * @param {User} owner
 * @param {AbortSignal} signal
 */
function keep({ accessToken, refreshToken, expiresIn }, owner, signal) {
  storedUnlessEnded(signal);
  const renewAt = Date.now() + 0.8 * expiresIn * 1000;
  localStorage.setItem("session", JSON.stringify({ user: owner, accessToken, refreshToken, renewAt }));
  follow();
}

function forget() {
  localStorage.removeItem("session");
  follow();
}

/**
 * Throws if the session has ended. Another tab may have ended it, and this one not have had the event yet.
 * @param {AbortSignal} signal
 */
function storedUnlessEnded(signal) {
  follow();
  signal.throwIfAborted();
  return stored();
}

/** Ends this tab's session if localStorage has another user's, or none. */
function follow() {
  const next = stored()?.user;
  if (next?.id === user.value?.id && next?.login === user.value?.login) return;
  lifetime.abort(new Refusal(401, { code: "unauthenticated" }));
  lifetime = new AbortController();
  renewal = undefined;
  if (next) loginEnded.set(false);
  user.set(next);
}

/** @param {{ accessToken: string }} tokens */
const bearer = (tokens) => ({ Authorization: `Bearer ${tokens.accessToken}` });
