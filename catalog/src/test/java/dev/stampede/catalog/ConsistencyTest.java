package dev.stampede.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.catalog.redis.RedisKeys;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class ConsistencyTest extends TwoInstances {

    @Test
    void anEditIsVisibleOnTheOtherInstanceWithinASecond() {
        trial(() -> {
            long id = settledProduct("Before");
            B.product(id).expect(200);
            B.get("/api/products?limit=200").expect(200);

            String name = "After " + id;
            A.edit(id, "name", name);

            assertThat(A.product(id).text("name")).isEqualTo(name);
            withinASecond(() -> nameOnB(id).equals(name)
                    && B.get("/api/products?limit=200").each("name").contains(name));
        });
    }

    @Test
    void anEditIsVisibleWithinASecondToAnInstanceThatHearsNoMessage() {
        trial(() -> {
            long id = settledProduct("Before");
            B.product(id).expect(200);
            B.redis.cut();

            A.edit(id, "name", "After");

            withinASecond(() -> nameOnB(id).equals("After"));
        });
    }

    @Test
    void aSlowReaderCannotPutTheOldValueBack() {
        trial(() -> {
            long id = settledProduct("Before");
            var slowRead = startSlowRead(id);
            A.edit(id, "name", "After");
            awaitSecondDeletes();

            B.mysql.restore();
            slowRead.join();

            assertThat(redis().get(RedisKeys.entry("product", id))).isNull();
            assertThat(A.product(id).text("name")).isEqualTo("After");
            withinASecond(() -> nameOnB(id).equals("After"));
        });
    }

    @Test
    void theSecondDeleteHappensEvenIfTheEditorDiesAfterItsCommit() {
        trial(() -> {
            long id = settledProduct("Before");
            var slowRead = startSlowRead(id);
            A.mysql.holdRepliesTo("COMMIT");
            var edit = A.editLater(id, "name", "After");
            soon().until(() -> A.mysql.heldReplies() == 1);
            A.redis.cut();
            A.mysql.cut();

            B.mysql.restore();
            slowRead.join();

            withinASecond(() -> nameOnB(id).equals("After"));
            assertThat(edit.join().status()).isNotEqualTo(200);
        });
    }

    /** Returns once MySQL has given B the present row, which B has yet to see. */
    private static CompletableFuture<Instance.Answer> startSlowRead(long id) {
        B.mysql.holdRepliesTo(productQuery(id));
        var read = B.getLater("/api/products/" + id);
        soon().until(() -> B.mysql.heldReplies() == 1);
        return read;
    }

    private static String nameOnB(long id) {
        return B.product(id).text("name");
    }
}
