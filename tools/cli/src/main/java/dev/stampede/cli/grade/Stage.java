package dev.stampede.cli.grade;

import dev.stampede.cli.terminal.Failure;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;

/** The stages, in the order in which the course's steps come to pass them. */
enum Stage {
    BASICS(1, CrowdStages::basics),
    STOCK(2, CrowdStages::stock),
    LIMIT(3, CrowdStages::limit),
    RETRY(4, CrowdStages::retry),
    SOLD_OUT(5, MysqlStages::soldOut),
    STALL(6, MysqlStages::stall),
    CRASH(7, CrashStage::run),
    CANCEL(8, CancelStages::cancel),
    EXPIRY(8, CancelStages::expiry),
    BATCH(9, MysqlStages::batch),
    SPEED(2, SpeedStage::run);

    /** Those for any seckill. The others lock its tables or need more than the plain contract, so they run only when asked for. */
    static final List<Stage> USUAL = List.of(STOCK, LIMIT, RETRY, CANCEL, CRASH, SPEED);

    /** The first step of the course that passes it. */
    final int step;

    @SuppressWarnings("ImmutableEnumChecker") // Each is a static method.
    private final Function<StageRun, Outcome> script;

    Stage(int step, Function<StageRun, Outcome> script) {
        this.step = step;
        this.script = script;
    }

    static Stage named(String typed) {
        return Stream.of(values())
                .filter(stage -> stage.title().equalsIgnoreCase(typed.strip().replace('_', '-')))
                .findFirst()
                .orElseThrow(() -> new Failure("there is no stage called '%s'. There are: %s"
                        .formatted(
                                typed,
                                String.join(
                                        ", ",
                                        Stream.of(values()).map(Stage::title).toList()))));
    }

    String title() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    Outcome run(StageRun run) {
        return script.apply(run);
    }
}
