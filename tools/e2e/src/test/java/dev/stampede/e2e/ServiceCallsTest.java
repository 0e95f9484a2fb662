package dev.stampede.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaCodeUnit;
import com.tngtech.archunit.core.domain.JavaMethod;
import com.tngtech.archunit.core.domain.JavaModifier;
import dev.stampede.contracts.ServedBy;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Follows the compiled code's calls from service to service, through the interfaces in {@code contracts}. */
class ServiceCallsTest {
    private static final List<String> SERVICES = List.of("gateway", "auth", "catalog", "cart", "seckill", "order");
    /** It starts a thread that no request waits for. */
    private static final String IN_THE_BACKGROUND = "rebuildSoon";

    private record Visit(JavaCodeUnit code, List<String> services) {}

    private final Set<Visit> visited = new HashSet<>();
    private final Set<String> routes = new TreeSet<>();

    @Test
    void oneControllerOfTheNamedServiceImplementsEachInterface() {
        assertThat(ArchitectureTest.CLASSES)
                .filteredOn(type -> type.isAnnotatedWith(ServedBy.class))
                .isNotEmpty()
                .allSatisfy(api -> assertThat(api.getSubclasses())
                        .singleElement()
                        .matches(controller -> serviceOf(controller)
                                .equals(api.getAnnotationOfType(ServedBy.class).value())));
    }

    @Test
    void noRequestReturnsToAServiceThatItHasPassed() {
        for (JavaClass type : ArchitectureTest.CLASSES) {
            if (SERVICES.contains(serviceOf(type))) {
                type.getCodeUnits().forEach(code -> follow(code, List.of(serviceOf(type))));
            }
        }

        assertThat(routes).contains("order cart", "catalog seckill order", "gateway seckill order");
        assertThat(routes).allSatisfy(route -> assertThat(route.split(" ", -1)).doesNotHaveDuplicates());
    }

    private void follow(JavaCodeUnit code, List<String> services) {
        if (code.getName().equals(IN_THE_BACKGROUND) || !visited.add(new Visit(code, services))) {
            return;
        }
        routes.add(String.join(" ", services));
        if (services.size() > SERVICES.size()) {
            return;
        }
        if (code.getModifiers().contains(JavaModifier.ABSTRACT)) {
            followImplementations(code, services);
        }
        Stream.concat(code.getCallsFromSelf().stream(), code.getCodeUnitReferencesFromSelf().stream())
                .filter(call -> call.getTargetOwner().getPackageName().startsWith("dev.stampede"))
                .flatMap(call -> call.getTarget().resolveMember().stream())
                .forEach(target -> follow(target, services));
    }

    private void followImplementations(JavaCodeUnit method, List<String> services) {
        var next = new ArrayList<>(services);
        method.getOwner().tryGetAnnotationOfType(ServedBy.class).ifPresent(api -> next.add(api.value()));
        for (JavaClass implementation : method.getOwner().getAllSubclasses()) {
            if (SERVICES.contains(serviceOf(implementation))
                    && !serviceOf(implementation).equals(next.getLast())) {
                continue; // Several services extend a library's class, and each runs only its own subclasses.
            }
            for (JavaMethod candidate : implementation.getMethods()) {
                if (candidate.getName().equals(method.getName())) {
                    follow(candidate, next);
                }
            }
        }
    }

    private static String serviceOf(JavaClass type) {
        return type.getPackageName().split("\\.", -1)[2];
    }
}
