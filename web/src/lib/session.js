import { Refusal, send } from "./http.js";
import { Store } from "./store.js";

/** @typedef {{ id: string, username: string, roles: string[] }} User */
/** @typedef {{ user: User, accessToken: string, refreshToken: string, renewAt: number }} Session */

/** @returns {Session | null} */
const stored = () => JSON.parse(localStorage.getItem("session") ?? "null");

/** Who is signed in. All tabs share it. */
export const user = new Store(stored()?.user);
addEventListener("storage", () => user.set(stored()?.user));

/** @type {Promise<void> | undefined} */
let renewal;

/** @param {{ username: string, password: string }} credentials */
export async function signIn(credentials) {
  const tokens = await send("POST", "/api/auth/login", credentials);
  keep(tokens, await send("GET", "/api/auth/me", undefined, bearer(tokens)));
}

export async function signOut() {
  const refreshToken = stored()?.refreshToken;
  forget();
  // If auth is away, the token that nobody has any more expires by itself.
  await send("POST", "/api/auth/logout", { refreshToken }).catch(() => {});
}

/**
 * The header for a request, with a token that is renewed when it is about to expire or has been refused.
 * @returns {Promise<Record<string, string>>}
 */
export async function authorization(refused = false) {
  const session = stored();
  if (session && (refused || Date.now() > session.renewAt)) {
    // A refresh token works once, so requests share one renewal.
    renewal ??= renew(session).finally(() => (renewal = undefined));
    await renewal.catch((failure) => {
      // While auth is away, a token that has not expired still buys.
      if (refused) throw failure;
    });
  }
  const current = stored();
  return current ? bearer(current) : {};
}

/** @param {Session} session */
async function renew({ refreshToken, user }) {
  try {
    keep(await send("POST", "/api/auth/refresh", { refreshToken }), user);
  } catch (failure) {
    if (!(failure instanceof Refusal) || failure.status !== 401) throw failure;
    // Unless another tab was first, the login has ended.
    if (stored()?.refreshToken === refreshToken) forget();
  }
}

/**
 * @param {{ accessToken: string, refreshToken: string, expiresIn: number }} tokens
 * @param {User} owner
 */
function keep({ accessToken, refreshToken, expiresIn }, owner) {
  const renewAt = Date.now() + 0.8 * expiresIn * 1000;
  localStorage.setItem("session", JSON.stringify({ user: owner, accessToken, refreshToken, renewAt }));
  user.set(owner);
}

function forget() {
  localStorage.removeItem("session");
  user.set(undefined);
}

/** @param {{ accessToken: string }} tokens */
const bearer = (tokens) => ({ Authorization: `Bearer ${tokens.accessToken}` });
