package dev.stampede.gateway;

import dev.stampede.contracts.stream.Partitions;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.ConfigurationPropertiesScan;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import reactor.netty.ReactorNetty;

/** Starts the gateway. */
@SpringBootApplication
@ConfigurationPropertiesScan
@EnableConfigurationProperties(Partitions.class)
public class GatewayApplication {

    public static void main(String[] args) {
        // One I/O thread for each core. Reactor Netty would start at least four, which slows a two-core machine.
        System.getProperties()
                .putIfAbsent(
                        ReactorNetty.IO_WORKER_COUNT,
                        Integer.toString(Runtime.getRuntime().availableProcessors()));
        // One more thread accepts connections. By default the I/O threads do, and under a crowd they get round to it
        // too seldom.
        System.getProperties().putIfAbsent(ReactorNetty.IO_SELECT_COUNT, "1");
        SpringApplication.run(GatewayApplication.class, args);
    }
}
