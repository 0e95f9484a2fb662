package dev.stampede.common.servers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;

import dev.stampede.common.redis.Masters;
import io.lettuce.core.RedisCommandExecutionException;
import io.lettuce.core.SetArgs;
import io.lettuce.core.api.sync.RedisCommands;
import io.lettuce.core.codec.StringCodec;
import io.lettuce.core.output.ArrayOutput;
import io.lettuce.core.protocol.CommandArgs;
import io.lettuce.core.protocol.ProtocolKeyword;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.springframework.beans.factory.InitializingBean;
import org.springframework.core.env.Environment;
import org.springframework.dao.DataAccessException;

/** At the start, checks each master of a Redis that the shop was given. It needs no CONFIG, which a managed Redis forbids. */
public final class RedisCheck implements InitializingBean {
    /** The condition under which the check is needed. */
    public static final String OWN_REDIS = "!environment.getProperty('stampede.redis.url', '').isBlank()";

    /** A managed Redis may have taken some away. The last two need Redis 8.4 or Valkey 9.1, which reports itself as Redis 7.2. */
    private static final List<String> COMMANDS =
            List.of("EVAL", "EVALSHA", "XREADGROUP", "XAUTOCLAIM", "PUBLISH", "TIME", "WAIT", "HSETEX", "MSETEX");

    private static final ProtocolKeyword WAITAOF = () -> "WAITAOF".getBytes(UTF_8);

    private final Masters redis;
    private final List<String> keys;
    private final int copies;
    private final boolean acceptDataLoss;

    /** Checks the master of each of these keys. */
    public RedisCheck(Masters redis, List<String> keys, Environment settings) {
        this.redis = redis;
        this.keys = keys;
        this.copies = settings.getRequiredProperty("stampede.redis.copies", Integer.class);
        this.acceptDataLoss = settings.getRequiredProperty("stampede.accept-data-loss", Boolean.class);
    }

    @Override
    public void afterPropertiesSet() {
        var findings = new Findings("Redis");
        var failures = new ArrayList<DataAccessException>();
        keys.forEach(key -> {
            try {
                redis.using(key, master -> check(master.commands(), key, findings));
            } catch (DataAccessException e) {
                failures.add(e);
                findings.cannotTell("the master of " + key + " did not answer.");
            }
        });
        // One shard that is down must not keep the sales of the others closed.
        if (failures.size() == keys.size()) {
            throw new IllegalStateException("The Redis of STAMPEDE_REDIS_URL cannot be used", failures.getFirst());
        }
        findings.enforce(acceptDataLoss);
    }

    private Findings check(RedisCommands<String, String> commands, String key, Findings findings) {
        Map<String, String> info = commands.info()
                .lines()
                .filter(line -> line.contains(":"))
                .collect(toMap(
                        line -> line.substring(0, line.indexOf(':')),
                        line -> line.substring(line.indexOf(':') + 1),
                        (first, _) -> first));
        try {
            COMMANDS.forEach(name -> findings.require(
                    commands.commandInfo(name).getFirst() instanceof List<?> found && !found.isEmpty(),
                    "It lacks the command " + name + ", which Redis 8.4 and Valkey 9.1 have."));
        } catch (RedisCommandExecutionException forbidden) {
            findings.cannotTell("it must have the commands " + COMMANDS + ".");
        }
        String policy = info.get("maxmemory_policy");
        if (policy == null) {
            findings.cannotTell("maxmemory-policy must be noeviction.");
        } else {
            findings.require(
                    policy.equals("noeviction"), "maxmemory-policy is " + policy + ", and must be noeviction.");
        }
        if (Integer.parseInt(info.getOrDefault("connected_slaves", "0")) < copies) {
            findings.cannotTell(
                    "a master has fewer than " + copies + " replicas now, and sells nothing until it has them.");
        }
        boolean appendOnly = "1".equals(info.get("aof_enabled"));
        findings.requireForDurability(appendOnly, "appendonly must be yes.");
        try {
            findings.requireForDurability(
                    !appendOnly || IntStream.range(0, 3).allMatch(_ -> isOnDiskAtOnce(commands, key)),
                    "appendfsync must be always.");
        } catch (RedisCommandExecutionException forbidden) {
            findings.cannotTell("appendfsync must be always.");
        }
        return findings;
    }

    /** With appendfsync always, a write is on disk before its reply, so WAITAOF has nothing to wait for. */
    private static boolean isOnDiskAtOnce(RedisCommands<String, String> commands, String key) {
        commands.set(key + ":check", "", SetArgs.Builder.ex(1));
        var localReplicasMillis =
                new CommandArgs<>(StringCodec.UTF8).add(1).add(0).add(1);
        return commands.dispatch(WAITAOF, new ArrayOutput<>(StringCodec.UTF8), localReplicasMillis)
                .getFirst()
                .equals(1L);
    }
}
