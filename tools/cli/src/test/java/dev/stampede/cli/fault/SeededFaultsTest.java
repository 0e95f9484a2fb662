package dev.stampede.cli.fault;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.cli.fault.FaultPlan.Step;
import dev.stampede.cli.targets.Topology;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SeededFaultsTest {
    @ParameterizedTest
    @EnumSource
    void theSameSeedGivesTheSameFaults(Topology topology) {
        assertThat(minutes(topology, 7, 5)).isEqualTo(minutes(topology, 7, 5)).isNotEqualTo(minutes(topology, 8, 5));
    }

    @Test
    void aLongerSoakStartsWithTheFaultsOfAShorterOne() {
        assertThat(minutes(Topology.CLUSTER, 7, 5).subList(0, 2)).isEqualTo(minutes(Topology.CLUSTER, 7, 2));
    }

    @ParameterizedTest
    @EnumSource
    void mostFaultsStartWhileAnotherLasts(Topology topology) {
        for (List<Step> minute : minutes(topology, 1, 20)) {
            long overlapping = IntStream.range(1, minute.size())
                    .filter(i -> minute.subList(0, i).stream()
                            .anyMatch(earlier -> endOf(earlier) > minute.get(i).startMillis()))
                    .count();
            assertThat(minute).hasSizeGreaterThan(20);
            assertThat(overlapping).isGreaterThan(minute.size() / 2);
        }
    }

    @Test
    void everyKindOfFaultComesUp() {
        assertThat(faults(Topology.SENTINEL).map(fault -> fault.getClass().getSimpleName()))
                .containsOnly("Kill", "Freeze", "BadLink", "FullRedis", "FailingProvider", "LostMaster", "LostReplica");
        assertThat(faults(Topology.SINGLE)).contains(new Fault.Kill("redis")).noneMatch(SeededFaultsTest::losesANode);
    }

    @ParameterizedTest
    @EnumSource(names = {"SENTINEL", "CLUSTER"})
    void onlyOneRedisNodeIsLostAtATime(Topology topology) {
        for (List<Step> minute : minutes(topology, 1, 100)) {
            var losses =
                    minute.stream().filter(entry -> losesANode(entry.fault())).toList();
            for (int i = 1; i < losses.size(); i++) {
                assertThat(losses.get(i).startMillis()).isGreaterThan(endOf(losses.get(i - 1)));
            }
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"SENTINEL", "CLUSTER"})
    void noCutMakesAMasterLookLostWhileItStillHasReplicas(Topology topology) {
        assertThat(faults(topology)
                        .filter(Fault.BadLink.class::isInstance)
                        .map(fault -> (Fault.BadLink) fault)
                        .filter(link -> link.caller().matches("sentinel|redis")))
                .isNotEmpty()
                .allMatch(link -> link.effect() == Fault.Effect.SLOW);
    }

    private static boolean losesANode(Fault fault) {
        return fault instanceof Fault.LostMaster || fault instanceof Fault.LostReplica;
    }

    private static int endOf(Step entry) {
        return entry.startMillis() + entry.lengthMillis();
    }

    private static Stream<Fault> faults(Topology topology) {
        return minutes(topology, 1, 30).stream().flatMap(List::stream).map(Step::fault);
    }

    private static List<List<Step>> minutes(Topology topology, long seed, int count) {
        var faults = new SeededFaults(topology, new Random(seed));
        return Stream.generate(faults::nextMinute)
                .map(FaultPlan::steps)
                .limit(count)
                .toList();
    }
}
