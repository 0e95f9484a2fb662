package dev.stampede.contracts.report;

import dev.stampede.contracts.WireName;

/** What became of one ticket. */
public enum Outcome implements WireName {
    /** Its order is stored. */
    ORDERED,
    /** Its order gave the units back. */
    RELEASED,
    /** MySQL refused it for the buyer's limit. The units exist, so they go back on sale. */
    OVER_LIMIT,
    /** MySQL refused it because the units do not exist, so none go back on sale. */
    OVER_STOCK,
    /** MySQL refused it because the sale has been rebuilt since, without it. */
    OLD_EPOCH
}
