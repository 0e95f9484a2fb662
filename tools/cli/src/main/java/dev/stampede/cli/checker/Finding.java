package dev.stampede.cli.checker;

import dev.stampede.cli.history.Exchange;
import dev.stampede.cli.terminal.Texts;
import java.util.List;

/**
 * One case of a symptom.
 *
 * @param proof the requests that show it
 * @param facts what the symptom's sentence needs
 */
public record Finding(Symptom symptom, List<Exchange> proof, List<Object> facts) {

    public static Finding of(Symptom symptom, List<Exchange> proof, Object... facts) {
        return new Finding(symptom, proof, List.of(facts));
    }

    public String describe(Texts texts) {
        return texts.get("what." + symptom.key(), facts.toArray());
    }

    public Breach asBreach() {
        return new Breach(symptom.promise(), describe(Texts.ENGLISH), proof);
    }
}
