import { useResource } from "./hooks.js";

/** @returns {{ enabled: boolean, logins: { username: string, password?: string }[], traceViewer?: string }} */
export const useDemo = () => useResource("/api/auth/demo").data ?? { enabled: false, logins: [] };
