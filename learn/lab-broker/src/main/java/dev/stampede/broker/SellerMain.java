package dev.stampede.broker;

import io.lettuce.core.RedisClient;
import io.lettuce.core.api.sync.RedisCommands;
import java.util.concurrent.CompletableFuture;

/** A seller's process. Its arguments: the way, Redis, the name server, the first and the last buyer, and where to pause. */
public final class SellerMain {

    private SellerMain() {}

    public static void main(String[] args) throws Exception {
        Exit.ifThisThreadFails();
        String way = args[0];
        RedisCommands<String, String> redis =
                RedisClient.create(args[1]).connect().sync();
        Seller seller = switch (way) {
            case "plain" -> new PlainSeller(redis, args[2]);
            case "transactional" -> new TransactionalSeller(redis, args[2]);
            default -> new StreamSeller(redis);
        };
        for (int buyer = Integer.parseInt(args[3]); buyer <= Integer.parseInt(args[4]); buyer++) {
            seller.sell(
                    Integer.toString(buyer),
                    buyer == Integer.parseInt(args[5]) ? SellerMain::waitToBeKilled : () -> {});
        }
        // A set stands for the table of orders. Like a unique key, it ignores an order that comes twice.
        seller.consume(buyer -> redis.sadd(way + ":orders", buyer));
        waitToBeKilled();
    }

    private static void waitToBeKilled() {
        System.out.println("paused");
        new CompletableFuture<Void>().join();
    }
}
