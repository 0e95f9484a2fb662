package dev.stampede.seckill.line;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.stampede.common.api.Json;
import dev.stampede.common.redis.Masters;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.contracts.purchase.Purchase;
import dev.stampede.contracts.purchase.PurchaseResult;
import dev.stampede.contracts.purchase.Ticket;
import dev.stampede.seckill.purchase.PurchaseFallback;
import dev.stampede.seckill.sale.Seed;
import dev.stampede.seckill.stock.LiveSales;
import dev.stampede.seckill.stock.PurchaseSettings;
import dev.stampede.seckill.stock.SaleKeys;
import dev.stampede.seckill.stock.SaleScript;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Calls {@code line/join.lua}, for the purchases that found no unit and asked to wait. */
@Component
public class LineFallback implements PurchaseFallback {
    /** The ranks are text, because Lua's JSON keeps only 14 digits. */
    private record Args(List<Purchase> purchases, List<String> ranks, long deadline, int maxLine) {}

    private record Reply(
            @Nullable Ticket ticket,
            long delayMillis,
            @Nullable ErrorCode refusal) {
        PurchaseResult result() {
            return ticket == null
                    ? PurchaseResult.Refused.of(requireNonNull(refusal))
                    : new PurchaseResult.Accepted(ticket, delayMillis);
        }
    }

    private static final PurchaseResult BLOCKED = PurchaseResult.Refused.of(ErrorCode.BLOCKED);

    private final SaleScript script;
    private final LiveSales sales;
    private final BlockedAccounts blocked;
    private final int maxLine;

    public LineFallback(Masters redis, LiveSales sales, BlockedAccounts blocked, PurchaseSettings settings) {
        this.script = new SaleScript(redis, "line/join.lua");
        this.sales = sales;
        this.blocked = blocked;
        this.maxLine = settings.maxLine();
    }

    @Override
    public Map<String, PurchaseResult> answer(
            long saleId, List<Purchase> purchases, Map<String, PurchaseResult> results, long deadline) {
        var answers = new HashMap<String, PurchaseResult>();
        var joining = new ArrayList<Purchase>();
        for (Purchase purchase : purchases) {
            if (purchase.waitInLine() && foundNoUnit(requireNonNull(results.get(purchase.id())))) {
                // The gateway refuses blocked accounts, but it may hear of a block after this instance has.
                if (blocked.list().contains(purchase.buyerId())) {
                    answers.put(purchase.id(), BLOCKED);
                } else {
                    joining.add(purchase);
                }
            }
        }
        if (joining.isEmpty()) {
            return answers;
        }
        Optional<List<Reply>> replies = sales.row(saleId)
                .flatMap(sale -> script.run(
                        SaleKeys.withSiblings(new SaleKeys(saleId).all(), sale),
                        new Args(joining, ranksOf(joining, new Seed(sale.seed())), deadline, maxLine)))
                .map(json -> Json.readList(json, Reply.class));
        for (int i = 0; i < joining.size(); i++) {
            answers.put(
                    joining.get(i).id(),
                    replies.isPresent() ? replies.get().get(i).result() : PurchaseResult.Refused.of(ErrorCode.LOADING));
        }
        return answers;
    }

    private static boolean foundNoUnit(PurchaseResult result) {
        return result.is(ErrorCode.SOLD_OUT) || result.is(ErrorCode.NOT_STARTED);
    }

    /** Lua has no HMAC, so the ranks are worked out here. */
    private static List<String> ranksOf(List<Purchase> purchases, Seed seed) {
        return purchases.stream()
                .map(purchase -> Long.toString(seed.rankOf(purchase.buyerId())))
                .toList();
    }
}
