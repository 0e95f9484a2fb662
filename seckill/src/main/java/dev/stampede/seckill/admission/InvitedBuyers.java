package dev.stampede.seckill.admission;

import dev.stampede.common.redis.Masters;
import dev.stampede.seckill.rebuild.SaleLoading;
import dev.stampede.seckill.stock.SaleKeys;
import java.util.List;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** For each sale, a Redis set of the buyers who have used an invitation. It is a copy of what MySQL has. */
@Component
class InvitedBuyers {

    private final Masters redis;
    private final InvitationMapper invitations;

    InvitedBuyers(Masters redis, InvitationMapper invitations) {
        this.redis = redis;
        this.invitations = invitations;
    }

    /** An answer for each buyer, in their order. */
    List<Boolean> contains(long saleId, List<Long> buyerIds) {
        String key = new SaleKeys(saleId).invited();
        return redis.using(key, master -> master.commands().smismember(key, asText(buyerIds)));
    }

    void add(long saleId, List<Long> buyerIds) {
        String key = new SaleKeys(saleId).invited();
        redis.using(key, master -> {
            long added = master.commands().sadd(key, asText(buyerIds));
            master.waitForReplicas();
            return added;
        });
    }

    /** A new sibling, or a sale that Redis has lost, gets all who have used a code so far. */
    @EventListener
    void restore(SaleLoading loading) {
        long groupId = loading.sale().groupIds().getFirst();
        List<Long> page = invitations.buyersAfter(groupId, 0);
        while (!page.isEmpty()) {
            add(loading.sale().id(), page);
            page = invitations.buyersAfter(groupId, page.getLast());
        }
    }

    private static String[] asText(List<Long> ids) {
        return ids.stream().map(String::valueOf).toArray(String[]::new);
    }
}
