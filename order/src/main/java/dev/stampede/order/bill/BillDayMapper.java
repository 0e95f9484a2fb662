package dev.stampede.order.bill;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.stampede.contracts.error.ApiError;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Set;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.jspecify.annotations.Nullable;

/** The table {@code bill_days}. */
@Mapper
interface BillDayMapper {

    /** {@code error} says why the last try failed. */
    record BillDay(
            LocalDate day,
            @Nullable Instant reconciledAt,
            @Nullable Long lines,
            @Nullable ApiError error) {

        /** The same in English. */
        @JsonProperty
        @Nullable
        String problem() {
            return ApiError.detailOf(error);
        }
    }

    /** When the shop first started. A backup keeps this time, even one that has no order yet. */
    @Select("SELECT MIN(installed_on) FROM flyway_schema_history")
    Instant shopCreatedAt();

    @Select("SELECT day FROM bill_days WHERE day >= #{first} AND reconciled_at IS NOT NULL")
    Set<LocalDate> reconciledSince(LocalDate first);

    @Select(
            "SELECT day, reconciled_at, line_count AS `lines`, problem AS error FROM bill_days ORDER BY day DESC LIMIT 100")
    List<BillDay> newest();

    @Insert("INSERT INTO bill_days (day) VALUES (#{day}) ON DUPLICATE KEY UPDATE day = day")
    void addIfAbsent(LocalDate day);

    /** True for one caller in half an hour, until the day is reconciled. */
    @Update("""
            UPDATE bill_days SET claimed_until = NOW(3) + INTERVAL 30 MINUTE
            WHERE day = #{day} AND reconciled_at IS NULL AND claimed_until <= NOW(3)""")
    boolean claim(LocalDate day);

    @Insert("""
            INSERT INTO bill_days (day, reconciled_at, line_count) VALUES (#{day}, NOW(3), #{lines})
            ON DUPLICATE KEY UPDATE reconciled_at = NOW(3), line_count = #{lines}, problem = NULL""")
    void markReconciled(LocalDate day, long lines);

    @Update("UPDATE bill_days SET problem = #{problem} WHERE day = #{day} AND reconciled_at IS NULL")
    void saveProblem(LocalDate day, ApiError problem);
}
