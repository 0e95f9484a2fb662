package dev.stampede.seckill.line;

import dev.stampede.contracts.auth.BlockList;
import org.springframework.stereotype.Component;

/** This instance's copy of auth's list. {@link BlockListJob} keeps it up to date. */
@Component
public class BlockedAccounts {
    private volatile BlockList list = BlockList.UNKNOWN;

    BlockList list() {
        return list;
    }

    public void replace(BlockList newList) {
        list = newList;
    }
}
