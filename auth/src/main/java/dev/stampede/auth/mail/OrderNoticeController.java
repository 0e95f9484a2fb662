package dev.stampede.auth.mail;

import dev.stampede.contracts.mail.OrderNotice;
import dev.stampede.contracts.mail.OrderNoticeApi;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.springframework.http.HttpStatus;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
class OrderNoticeController implements OrderNoticeApi {

    private final JdbcClient jdbc;
    private final MailOutbox outbox;
    private final MailSettings settings;

    OrderNoticeController(JdbcClient jdbc, MailOutbox outbox, MailSettings settings) {
        this.jdbc = jdbc;
        this.outbox = outbox;
        this.settings = settings;
    }

    @Override
    @Transactional
    @ResponseStatus(HttpStatus.NO_CONTENT)
    public void queue(List<OrderNotice> notices) {
        if (!settings.isOn() || notices.isEmpty()) {
            return;
        }
        Set<Long> withEmail = jdbc.sql("SELECT id FROM accounts WHERE id IN (:ids) AND email IS NOT NULL")
                .param("ids", notices.stream().map(OrderNotice::buyerId).toList())
                .query((row, _) -> row.getLong(1))
                .set();
        notices.stream()
                .filter(notice -> withEmail.contains(notice.buyerId()) && isNew(notice))
                .forEach(outbox::addNotice);
    }

    private boolean isNew(OrderNotice notice) {
        return jdbc.sql("INSERT IGNORE INTO queued_notices (key_hash) VALUES (SHA2(?, 256))")
                        .param(notice.key())
                        .update()
                == 1;
    }

    @Scheduled(fixedDelay = 1, initialDelay = 1, timeUnit = TimeUnit.HOURS)
    void purge() {
        jdbc.sql("DELETE FROM queued_notices WHERE queued_at < NOW(3) - INTERVAL 7 DAY")
                .update();
    }
}
