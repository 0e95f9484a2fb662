package dev.stampede.contracts.ledger;

import dev.stampede.contracts.error.ApiError;
import java.util.List;

/**
 * How a sale's orders compare with the payment provider's records.
 *
 * @param payments orders whose payment was started
 * @param checked how many of them there was time to ask the provider about
 */
public record MoneyFindings(long payments, long checked, List<ApiError> problems) {}
