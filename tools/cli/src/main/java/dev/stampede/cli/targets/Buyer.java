package dev.stampede.cli.targets;

import java.time.Instant;
import java.util.Base64;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

public record Buyer(String id, String token, Instant expiresAt) {
    /** Reads the token's claims without verifying them, which is the shop's job. */
    public static Buyer of(String token) {
        String payload = token.substring(token.indexOf('.') + 1, token.lastIndexOf('.'));
        JsonNode claims = JsonMapper.shared().readTree(Base64.getUrlDecoder().decode(payload));
        return new Buyer(
                claims.required("sub").asString(),
                token,
                Instant.ofEpochSecond(claims.required("exp").asLong()));
    }
}
