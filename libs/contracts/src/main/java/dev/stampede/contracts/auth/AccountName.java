package dev.stampede.common.auth;

/** What auth tells order of a buyer. */
public record AccountName(long id, String username, boolean blocked) {

    /** Takes a list of ids, and answers with the accounts that exist. */
    public static final String BY_IDS_PATH = "/internal/accounts/by-ids";

    /** Takes a list of names as people type them, and answers in the same way. */
    public static final String BY_NAMES_PATH = "/internal/accounts/by-names";
}
