package dev.stampede.auth.setup;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.stampede.auth.mail.MailSettings;
import dev.stampede.common.faults.FaultButtons;
import dev.stampede.contracts.auth.ModeApi;
import io.swagger.v3.oas.annotations.Operation;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.core.env.Environment;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
class DemoController implements ModeApi {
    /** {@code password} is there only if it is the published one. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    record DemoLogin(String username, @Nullable String password) {}

    /** {@code traceViewer} is the address of a Zipkin, if the demo has one. {@code mail} says whether the shop sends any, demo or not. {@code faults} says whether the control room has its fault buttons. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Demo(
            boolean enabled,
            boolean mail,
            boolean faults,
            List<DemoLogin> logins,
            @Nullable String traceViewer) {}

    private final LoginSettings settings;
    private final MailSettings mail;
    private final boolean faults;
    private final @Nullable String traceViewer;

    DemoController(
            LoginSettings settings,
            MailSettings mail,
            Environment environment,
            @Value("${stampede.tracing.viewer:}") String traceViewer) {
        this.settings = settings;
        this.mail = mail;
        this.faults = FaultButtons.areOn(environment);
        this.traceViewer = (settings.demo() && !traceViewer.isBlank())
                ? traceViewer.strip().replaceFirst("/+$", "")
                : null;
    }

    @Override
    public boolean isDemo() {
        return settings.demo();
    }

    @Operation(tags = "Accounts", summary = "Whether the shop is in demo mode, and its logins if so")
    @GetMapping("/api/auth/demo")
    Demo showDemo() {
        return new Demo(
                settings.demo(),
                mail.isOn(),
                faults,
                settings.logins().entrySet().stream()
                        .filter(_ -> settings.demo())
                        .map(login -> new DemoLogin(
                                login.getKey(),
                                login.getValue().equals(LoginSettings.PUBLISHED_PASSWORD) ? login.getValue() : null))
                        .sorted(Comparator.comparing(DemoLogin::username))
                        .toList(),
                traceViewer);
    }
}
