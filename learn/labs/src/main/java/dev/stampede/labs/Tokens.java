package dev.stampede.labs;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.nimbusds.jose.jwk.source.ImmutableJWKSet;
import com.nimbusds.jose.proc.BadJOSEException;
import com.nimbusds.jose.proc.JWSVerificationKeySelector;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import com.nimbusds.jwt.proc.DefaultJWTProcessor;
import dev.stampede.labs.support.Lab;
import dev.stampede.labs.support.LabServers;
import dev.stampede.labs.support.RedisServer;
import dev.stampede.labs.support.Results;
import java.text.ParseException;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;

/** Two ways to know who is asking: look up a session, or check a signature. */
final class Tokens implements Lab {
    private static final int REQUESTS = 1000;

    @Override
    public void run(LabServers servers, Results results) throws Exception {
        RedisServer server = servers.redis();
        var redis = server.commands();
        RSAKey key = new RSAKeyGenerator(2048).keyID("old").generate();
        var jwt = new SignedJWT(
                new JWSHeader.Builder(JWSAlgorithm.RS256).keyID("old").build(),
                new JWTClaimsSet.Builder().subject("alice").build());
        jwt.sign(new RSASSASigner(key));
        String token = jwt.serialize();
        redis.set("session:1", "alice");
        BooleanSupplier bySession = () -> redis.get("session:1") != null;
        BooleanSupplier byToken = () -> isSigned(token, key);
        BooleanSupplier withDenyList = () -> byToken.getAsBoolean() && !redis.sismember("revoked", token);

        results.heading("Redis commands for %d requests".formatted(REQUESTS));
        results.broken("a session", commands(server, bySession), n -> n == REQUESTS);
        results.right("a signed token", commands(server, byToken), n -> n == 0);

        results.heading("Still signed in after the key is rotated");
        RSAKey next = new RSAKeyGenerator(2048).keyID("new").generate();
        results.broken("the new key replaces the old", isSigned(token, next), signedIn -> !signedIn);
        results.right("the old stays until its tokens expire", isSigned(token, next, key), signedIn -> signedIn);

        results.heading("Still signed in after being revoked");
        redis.del("session:1");
        redis.sadd("revoked", token);
        results.right("a session", bySession.getAsBoolean(), signedIn -> !signedIn);
        results.broken("a signed token", byToken.getAsBoolean(), signedIn -> signedIn);
        results.right("a signed token and a deny list", withDenyList.getAsBoolean(), signedIn -> !signedIn);
        results.fact("Redis commands which that costs again", commands(server, withDenyList));
    }

    private static long commands(RedisServer server, BooleanSupplier check) {
        long before = server.count("total_commands_processed");
        IntStream.range(0, REQUESTS).forEach(_ -> {
            var _ = check.getAsBoolean();
        });
        return server.count("total_commands_processed") - before - 1;
    }

    /** The token's header names its key, and only the public half is needed. Any algorithm but RS256 is refused. */
    private static boolean isSigned(String token, RSAKey... trusted) {
        var publicKeys = new JWKSet(List.<JWK>of(trusted)).toPublicJWKSet();
        var processor = new DefaultJWTProcessor<SecurityContext>();
        processor.setJWSKeySelector(
                new JWSVerificationKeySelector<>(JWSAlgorithm.RS256, new ImmutableJWKSet<>(publicKeys)));
        try {
            var _ = processor.process(token, null);
            return true;
        } catch (ParseException | BadJOSEException | JOSEException refused) {
            return false;
        }
    }
}
