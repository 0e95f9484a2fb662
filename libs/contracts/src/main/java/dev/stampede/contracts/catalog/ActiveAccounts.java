package dev.stampede.contracts.catalog;

import java.util.List;

/**
 * The gateway's report of accounts that sent a request. It is safe to repeat.
 *
 * @param epochDay the UTC day on which they did
 */
public record ActiveAccounts(long epochDay, List<Long> accountIds) {

    public static final int MAX_ACCOUNTS = 5000;

    /** An id is an offset in a bitmap, which this keeps within 2 MB. Higher ones are not counted. */
    public static final int MAX_ACCOUNT_ID = (1 << 24) - 1;
}
