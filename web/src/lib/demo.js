import { useResource } from "./hooks.js";

/** @returns {import("../../api/types.js").Demo} */
export const useDemo = () => useResource("/api/auth/demo").data ?? { enabled: false, logins: [] };
