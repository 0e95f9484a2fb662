package dev.stampede.common.redis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stampede.testkit.TestRedis;
import dev.stampede.testkit.Workspace;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.dao.DataAccessException;
import org.springframework.data.redis.connection.RedisStandaloneConfiguration;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;
import org.springframework.data.redis.core.ReactiveStringRedisTemplate;
import org.springframework.data.redis.core.StringRedisTemplate;

class LuaScriptTest {
    private static final LuaScript<String> SCRIPT = LuaScript.of("mistakes.lua");
    private static final List<String> KEYS = List.of("orders:{p0}:lua-test");

    private static LettuceConnectionFactory connections;
    private static Masters masters;

    @BeforeAll
    static void connect() {
        var server = new RedisStandaloneConfiguration("127.0.0.1", TestRedis.SHARED.port());
        server.setUsername("seckill");
        server.setPassword(Workspace.secret("seckill/redis-password"));
        connections = new LettuceConnectionFactory(server);
        connections.start();
        masters = new Masters(connections, 0);
    }

    @AfterAll
    static void disconnect() {
        masters.destroy();
        connections.destroy();
    }

    @Test
    void anIncludedFileIsPartOfTheScript() {
        assertThat(waysToRun(SCRIPT, "none")).extracting(Supplier::get).containsExactly("42", "42", "42");
    }

    @ParameterizedTest
    @CsvSource({
        "in the included file, scripts/lib/helpers.lua:2",
        "typo, scripts/mistakes.lua:4",
        "wrong type, scripts/mistakes.lua:5"
    })
    void aMistakeNamesOurFileAndLine(String mistake, String place) {
        assertThat(waysToRun(SCRIPT, mistake))
                .allSatisfy(run -> assertThatThrownBy(run::get)
                        .isInstanceOf(LuaScriptException.class)
                        .hasMessageContaining(place)
                        .hasMessageNotContaining("user_script"));
    }

    @Test
    void soDoesAScriptThatDoesNotCompile() {
        assertThat(waysToRun(LuaScript.of("syntax-error.lua"), ""))
                .allSatisfy(run -> assertThatThrownBy(run::get)
                        .isInstanceOf(LuaScriptException.class)
                        .hasMessageContaining("scripts/syntax-error.lua:2"));
    }

    @Test
    void aFullRedisIsNoMistakeOfTheScript() {
        assertThat(waysToRun(SCRIPT, "full"))
                .allSatisfy(run -> assertThatThrownBy(run::get)
                        .isInstanceOf(DataAccessException.class)
                        .isNotInstanceOf(LuaScriptException.class));
    }

    private static List<Supplier<String>> waysToRun(LuaScript<String> script, String argument) {
        return List.of(
                () -> script.run(new StringRedisTemplate(connections), KEYS, argument),
                () -> script.run(new ReactiveStringRedisTemplate(connections), KEYS, argument)
                        .block(),
                () -> masters.using(KEYS.getFirst(), master -> master.runDurably(script, KEYS, argument))
                        .orElseThrow());
    }
}
