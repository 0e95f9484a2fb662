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

/** The table {@code rejections}, which keeps a redelivery from reviving a ticket. */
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

    /** OLD_EPOCH is left out. The epoch rejects such a ticket again, unless a gateway's retry has reserved it anew. */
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
