package dev.stampede.order.faults;

import dev.stampede.common.faults.FaultButtons;
import org.springframework.context.annotation.Conditional;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.StatementCallback;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Stalls MySQL: while the table of orders is locked, every other connection that needs it waits. */
@RestController
@Conditional(FaultButtons.class)
class StallController {

    private final JdbcTemplate jdbc;

    StallController(JdbcTemplate jdbc) {
        this.jdbc = jdbc;
    }

    /** Answers when the stall is over. If this process dies first, MySQL releases the lock. */
    @PostMapping("/internal/faults/stall-mysql")
    void stall(@RequestParam int seconds) {
        jdbc.execute((StatementCallback<Boolean>) statement -> {
            statement.execute("LOCK TABLES orders WRITE");
            try {
                return statement.execute("DO SLEEP(" + seconds + ")");
            } finally {
                statement.execute("UNLOCK TABLES");
            }
        });
    }
}
