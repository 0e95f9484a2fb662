package dev.stampede.seckill.crowd;

import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * How the demo runs the load tool. No request can change where it aims.
 *
 * @param gatewayUrl this shop's own
 * @param cliHome where the tool keeps its buyers between runs
 */
@ConfigurationProperties("stampede")
record CrowdSettings(
        @DefaultValue("http://127.0.0.1:8080") String gatewayUrl,
        @DefaultValue("cli/target/cli.jar") String cliJar,
        @DefaultValue(".stampede/cli") String cliHome) {}
