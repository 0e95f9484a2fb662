package dev.stampede.chassis.outbox;

import dev.stampede.common.api.Json;

/** A row of the table {@code outbox}. Its id is higher than that of every row that was added before it. */
public record OutboxMessage(long id, long lane, String body) {

    public <T> T read(Class<T> type) {
        return Json.read(body, type);
    }
}
