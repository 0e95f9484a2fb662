package dev.stampede.e2e;

import static com.tngtech.archunit.base.DescribedPredicate.alwaysTrue;
import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.simpleName;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.stampede.testkit.Repository;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchitectureTest {

    private static final List<String> MODULES = List.of(
            "contracts",
            "common",
            "chassis",
            "gateway",
            "auth",
            "catalog",
            "cart",
            "seckill",
            "order",
            "pay-sandbox",
            "cli",
            "labs");
    static final JavaClasses CLASSES = new ClassFileImporter()
            .importPaths(MODULES.stream()
                    .map(module -> Repository.targetOf(module).resolve("classes"))
                    .toList());

    @Test
    void everyModuleIsChecked() {
        assertThat(MODULES).allMatch(module -> CLASSES.containPackage("dev.stampede." + module.replace("pay-", "")));
    }

    @Test
    void noServiceDependsOnAnother() {
        slices().matching("dev.stampede.(*)..")
                .should()
                .notDependOnEachOther()
                .ignoreDependency(alwaysTrue(), resideInAnyPackage("dev.stampede.contracts..", "dev.stampede.common.."))
                .ignoreDependency(
                        resideInAnyPackage(
                                "dev.stampede.auth..",
                                "dev.stampede.catalog..",
                                "dev.stampede.cart..",
                                "dev.stampede.seckill..",
                                "dev.stampede.order..",
                                "dev.stampede.sandbox.."),
                        resideInAPackage("dev.stampede.chassis.."))
                .check(CLASSES);
    }

    @Test
    void commonAndChassisKnowNothingOfSalesOrOrders() {
        noClasses()
                .that()
                .resideInAnyPackage("dev.stampede.common..", "dev.stampede.chassis..")
                .should()
                .dependOnClassesThat(resideInAPackage("dev.stampede.contracts.*")
                        .and(not(resideInAPackage("..error")
                                .or(simpleName("ModeApi"))
                                .or(simpleName("SpanIds")))))
                .check(CLASSES);
    }

    @Test
    void onlyOnePackageSeesThePaymentSdk() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.stampede.order.wechat")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("com.wechat..")
                .check(CLASSES);
    }

    @Test
    void theSpineImportsNothingThatStandsBesideIt() {
        noClasses()
                .that()
                .resideInAnyPackage(
                        "dev.stampede.*.purchase",
                        "dev.stampede.gateway.request",
                        "dev.stampede.gateway.seckill",
                        "dev.stampede.seckill.stock",
                        "dev.stampede.order.intake")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "..soldout",
                        "..limit",
                        "..traffic",
                        "..line",
                        "..rebuild",
                        "..warmup",
                        "..audit",
                        "..upgrade",
                        "..admission",
                        "dev.stampede.gateway.tracing",
                        "dev.stampede.seckill.tracing",
                        "dev.stampede.order.tracing",
                        "..block")
                .check(CLASSES);
    }

    @Test
    void packagesFormNoCycles() {
        slices().matching("dev.stampede.(**)").should().beFreeOfCycles().check(CLASSES);
    }
}
