package dev.stampede.order.records;

import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;

/** The lengths of the queues that are tables. */
@Mapper
interface QueueMapper {
    @Select("SELECT COUNT(*) FROM outbox WHERE kind = 'order_report'")
    long outbox();

    @Select("SELECT COUNT(*) FROM set_aside")
    long setAside();

    @Select("SELECT COUNT(*) FROM payments WHERE followed = TRUE")
    long payments();

    @Select("SELECT COUNT(*) FROM payments WHERE followed = TRUE AND problem IS NOT NULL")
    long stuckPayments();

    @Select("SELECT COUNT(*) FROM payments WHERE needs_check = TRUE")
    long paymentsToCheck();

    @Select("SELECT COUNT(*) FROM outbox WHERE kind = 'cart_removal'")
    long cartRemovals();
}
