package dev.stampede.order.intake;

import dev.stampede.common.api.Json;
import dev.stampede.contracts.purchase.Ticket;
import dev.stampede.contracts.report.Outcome;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;

/** The table {@code rejections}. A ticket that was rejected must not become an order when the stream delivers it again. */
@Mapper
interface RejectionMapper {

    record Decided(String id, Outcome outcome) {}

    /** By id, for those of the tickets that are orders or rejections already. The caller may add to the map. */
    default Map<String, Outcome> earlierOutcomes(List<Ticket> tickets) {
        var outcomes = new HashMap<String, Outcome>();
        decided(Json.write(tickets.stream().map(Ticket::id).toList()))
                .forEach(row -> outcomes.put(row.id(), row.outcome()));
        return outcomes;
    }

    /** An OLD_EPOCH rejection is not final: a gateway's retry may have reserved the same ticket in the new epoch. */
    @Select("""
            SELECT ticket AS id, IF(orders.id IS NULL, reason, 'ORDERED') AS outcome
            FROM JSON_TABLE(#{idsJson}, '$[*]' COLUMNS (ticket CHAR(28) CHARACTER SET ascii COLLATE ascii_bin PATH '$')) batch
            LEFT JOIN orders ON orders.id = ticket
            LEFT JOIN rejections ON rejections.id = ticket
            WHERE orders.id IS NOT NULL OR reason != 'OLD_EPOCH'""")
    List<Decided> decided(String idsJson);

    @Insert("""
            INSERT INTO rejections (id, sale_id, buyer_id, reason) VALUES (#{ticket.id}, #{saleId}, #{ticket.buyerId}, #{reason})
            ON DUPLICATE KEY UPDATE reason = #{reason}""")
    void add(Ticket ticket, long saleId, Outcome reason);
}
