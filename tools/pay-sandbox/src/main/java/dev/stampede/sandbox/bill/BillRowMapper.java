package dev.stampede.sandbox.bill;

import java.time.Instant;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Options;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.cursor.Cursor;

@Mapper
interface BillRowMapper {

    /** Oldest first. Read it within a transaction. This fetch size makes Connector/J stream the rows. */
    @Options(fetchSize = Integer.MIN_VALUE)
    @Select("""
            SELECT paid_at AS occurred_at, transaction_id, out_trade_no, code_url, description, attach,
                total_cents AS paid_cents, 0 AS refund_cents,
                NULL AS refund_id, NULL AS out_refund_no, NULL AS refund_status, NULL AS refunded_at
            FROM trades WHERE paid_at >= #{from} AND paid_at < #{until}
            UNION ALL
            SELECT created_at, transaction_id, out_trade_no, code_url, description, attach, 0, refund_cents,
                refund_id, out_refund_no, status, IF(status = 'SUCCESS', ended_at, NULL)
            FROM refunds JOIN trades USING (out_trade_no) WHERE created_at >= #{from} AND created_at < #{until}
            ORDER BY occurred_at""")
    Cursor<BillRow> between(Instant from, Instant until);
}
