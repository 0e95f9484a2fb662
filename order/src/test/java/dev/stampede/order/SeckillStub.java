package dev.stampede.order;

import java.util.Collections;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Stands in for seckill, at any path. It answers a JSON list with as many {@code true}, and anything else with 204. */
public final class SeckillStub extends Stub {

    @Override
    Reply answer(Request request) {
        JsonNode body = JsonMapper.shared().readTree(request.body());
        return body.isArray() ? Reply.ok(Collections.nCopies(body.size(), true)) : Reply.NO_CONTENT;
    }
}
