package dev.stampede.gateway.request;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.stampede.contracts.error.ProblemException;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Flux;

class BodiesTest {
    @Test
    void aBodyThatBreaksOffIsTheSendersFault() {
        var reading = Bodies.read(10, Flux.error(new IOException("Connection reset")));

        assertThatExceptionOfType(ProblemException.class)
                .isThrownBy(reading::block)
                .satisfies(refusal -> assertThat(refusal.problem().status()).isEqualTo(400));
    }
}
