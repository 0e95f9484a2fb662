package dev.stampede.seckill.ticket;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import dev.stampede.chassis.Paging;
import dev.stampede.common.purchase.Ticket;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Names the last ticket of a page. Redis finds a ticket by its key, and MySQL by its id. */
record TicketCursor(String id, String key) {
    private static final Predicate<String> WELL_FORMED =
            Pattern.compile("[0-9a-f]{28}-([0-9a-f]{2}){1,128}").asMatchPredicate();

    /** Null for the first page. */
    static @Nullable TicketCursor of(Paging paging) {
        List<String> parts = Splitter.on('-').splitToList(paging.checked(WELL_FORMED, ""));
        return parts.size() == 1
                ? null
                : new TicketCursor(parts.getFirst(), new String(HexFormat.of().parseHex(parts.getLast()), UTF_8));
    }

    static String after(Ticket ticket) {
        return ticket.id() + "-" + HexFormat.of().formatHex(ticket.key().getBytes(UTF_8));
    }
}
