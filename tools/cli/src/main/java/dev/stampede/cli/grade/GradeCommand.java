package dev.stampede.cli.grade;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.stampede.cli.adapter.Adapter;
import dev.stampede.cli.adapter.Target;
import dev.stampede.cli.checker.Symptom;
import dev.stampede.cli.command.StampedeCommand;
import dev.stampede.cli.report.ReportFile;
import dev.stampede.cli.terminal.Failure;
import dev.stampede.cli.terminal.Texts;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "grade",
        sortOptions = false,
        description =
                "Judges a seckill over HTTP. Exits 0 if every stage that ran passes, 1 if not, and 2 if it could not judge.")
public final class GradeCommand extends StampedeCommand {

    @Option(names = "--url", paramLabel = "URL", description = "Where the seckill answers.")
    @Nullable
    String url;

    @Option(
            names = "--adapter",
            paramLabel = "FILE",
            description = "A YAML file that describes its API. Built in: plain (the default), hmdp, stampede.")
    @Nullable
    String adapter;

    @Option(
            names = "--run",
            paramLabel = "COMMAND",
            description = "Start it with this command, which lets the crash stage kill it.")
    @Nullable
    String run;

    @Option(
            names = "--stage",
            paramLabel = "NAME",
            split = ",",
            description =
                    "Only these: stock, limit, retry, cancel, crash, speed; and from the course, basics, sold-out, stall, expiry, batch.")
    List<String> stageNames = new ArrayList<>();

    @Option(
            names = "--step",
            paramLabel = "N",
            description = "Build and judge this finished step of learn/build-your-own, up to the stage that it fails.")
    @Nullable
    Integer step;

    @Option(
            names = "--mine",
            description = "Build and judge your copy, my-seckill. With --step, only as far as that step goes.")
    boolean mine;

    @Option(names = "--init", description = "Make your copy. With --step, start from that finished step.")
    boolean init;

    @Option(
            names = "--topic",
            paramLabel = "NAME",
            description =
                    "Run the test of token-bucket, jwt, cart, payment-polling or lock. With --mine, on your copy.")
    @Nullable
    String topic;

    @Option(
            names = "--lang",
            paramLabel = "en|zh",
            description = "The language of the verdicts. Default: the system's.")
    String language = Locale.getDefault().getLanguage().equals("zh") ? "zh" : "en";

    @Option(names = "--json", description = "Print the verdicts as one JSON document.")
    boolean json;

    @Option(names = "--report", paramLabel = "FILE", description = "Also write an HTML page that draws each failure.")
    @Nullable
    Path report;

    @Override
    public Integer call() {
        refuseMixedModes();
        var course = new Course(settings());
        if (init) {
            terminal().print(texts().get("course.made", course.makeCopy(step).getFileName()));
            return 0;
        }
        if (topic != null) {
            Optional<String> failures = course.failuresOfTopic(mine ? course.mine() : course.topics(), topic);
            failures.ifPresent(terminal()::print);
            terminal().print(texts().get(failures.isEmpty() ? "course.topic_passes" : "course.topic_fails", topic));
            return failures.isEmpty() ? 0 : 1;
        }
        List<Stage> stages = stages();
        ReportFile page = report == null ? null : new ReportFile(report);
        List<StageReport> verdicts = isCourse() ? judgeCourse(course, stages) : judgeOther(stages);
        boolean ok = verdicts.stream().noneMatch(StageReport::failed);
        if (json) {
            terminal().printJson(Map.of("ok", ok, "stages", verdicts));
        }
        if (page != null) {
            page.write(GradePage.of(verdicts, texts()));
            terminal().note(texts().get("report.written", page.path()));
        }
        return ok ? 0 : 1;
    }

    private List<StageReport> judgeOther(List<Stage> stages) {
        URI address = settings().url(url);
        Adapter described =
                Adapter.read(requireNonNullElse(adapter, "plain"), settings().environment());
        try (Program program = run == null ? null : Program.start(new ProcessBuilder("bash", "-c", run), address)) {
            return judge(address, described, program, stages);
        }
    }

    private List<StageReport> judgeCourse(Course course, List<Stage> stages) {
        Path folder = mine ? course.mine() : course.step(requireNonNull(step));
        terminal().note(texts().get("course.building", folder.getFileName()));
        URI address = Course.freeAddress();
        try (Program program = Program.start(course.prepare(folder, address), address)) {
            List<StageReport> verdicts = judge(address, course.adapter(), program, stages);
            if (!mine && stageNames.isEmpty() && verdicts.stream().anyMatch(StageReport::failed)) {
                terminal().note(texts().get("course.next_step", requireNonNull(step) + 1));
            }
            return verdicts;
        }
    }

    private List<StageReport> judge(URI address, Adapter described, @Nullable Program program, List<Stage> stages) {
        var verdicts = new ArrayList<StageReport>();
        try (Target target = Target.connect(address, described)) {
            for (Stage stage : stages) {
                Outcome outcome =
                        isTooEarly(stage, verdicts) ? new Outcome.Skipped("later") : runStage(stage, target, program);
                verdicts.add(StageReport.of(stage, outcome, hasAdapter(), texts()));
                if (!json) {
                    terminal().print(verdicts.getLast().describe(texts()));
                }
            }
        } catch (Failure e) {
            throw program == null ? e : new Failure(e.getMessage() + "\n" + program.lastOutput());
        }
        return verdicts;
    }

    /** The course teaches one thing at a time. The rates are worth seeing as soon as the stock is right. */
    private boolean isTooEarly(Stage stage, List<StageReport> verdicts) {
        Set<String> ofStock = Set.of(Stage.BASICS.title(), Stage.STOCK.title());
        boolean isBlocked =
                verdicts.stream().anyMatch(it -> it.failed() && (stage != Stage.SPEED || ofStock.contains(it.name())));
        return isCourse() && stageNames.isEmpty() && isBlocked;
    }

    private Outcome runStage(Stage stage, Target target, @Nullable Program program) {
        var stageRun = new StageRun(target, program, !isCourse() && !hasAdapter());
        Outcome outcome;
        try {
            outcome = stage.run(stageRun);
            stageRun.sales().forEach(target::closeSale);
        } catch (Failure failure) {
            outcome = stageRun.outcomeOf(failure);
        }
        if (program != null
                && outcome instanceof Outcome.Failed failed
                && failed.findings().getFirst().symptom() == Symptom.UNEXPECTED_ANSWER) {
            program.lastExceptions().forEach(terminal()::note);
        }
        return outcome;
    }

    private List<Stage> stages() {
        if (!stageNames.isEmpty()) {
            return stageNames.stream().map(Stage::named).distinct().toList();
        }
        int upTo = mine && step != null ? step : Course.STEPS;
        return isCourse()
                ? Stream.of(Stage.values()).filter(stage -> stage.step <= upTo).toList()
                : Stage.USUAL;
    }

    private boolean hasAdapter() {
        return adapter != null && !adapter.equals("plain");
    }

    private boolean isCourse() {
        return step != null || mine || init || topic != null;
    }

    private Texts texts() {
        return language.toLowerCase(Locale.ROOT).startsWith("zh") ? Texts.CHINESE : Texts.ENGLISH;
    }

    private void refuseMixedModes() {
        Failure.when(!language.matches("(?i)(en|zh)([-_].*)?"), "--lang is en or zh, not '" + language + "'");
        Failure.when(
                !isCourse() && url == null, "give --url for a seckill that you have, or --step 1 to start the course");
        Failure.when(
                isCourse() && (url != null || adapter != null || run != null),
                "the course builds and starts its own seckill, so it takes no --url, --adapter or --run");
        Failure.when(
                (init || topic != null) && (json || report != null || !stageNames.isEmpty()),
                "--init and --topic run no stages, so they take no --stage, --json or --report");
        Failure.when(topic != null && (init || step != null), "--topic takes no --init or --step");
        if (step != null) {
            Failure.unlessBetween("--step", step, 1, Course.STEPS);
        }
    }
}
