package dev.stampede.seckill;

import dev.stampede.contracts.purchase.PurchaseResult;
import dev.stampede.contracts.purchase.Ticket;
import java.util.List;

/** A {@link PurchaseResult}, flat so that a test can read any part of it. */
record Result(String code, Ticket ticket, List<Ticket> tickets, long delayMillis) {

    static Result of(PurchaseResult result) {
        return switch (result) {
            case PurchaseResult.Accepted accepted ->
                new Result("accepted", accepted.ticket(), null, accepted.delayMillis());
            case PurchaseResult.Refused refused -> new Result(refused.code().wireName(), null, refused.tickets(), 0);
        };
    }
}
