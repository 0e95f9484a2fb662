package dev.stampede.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreeScanner;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.testkit.Repository;
import dev.stampede.testkit.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The compiler cannot count an error's arguments, and many errors are too rare for another test to meet them. */
class ErrorCodesTest {
    private static List<Path> sources;

    @BeforeAll
    static void listTheSources() throws IOException {
        try (Stream<Path> files = Files.walk(Repository.ROOT)) {
            sources = files.filter(file -> Repository.ROOT
                            .relativize(file)
                            .toString()
                            .matches("(?!learn)[\\w/-]+/src/main/.*\\.(java|lua|sql)"))
                    .filter(file -> !file.endsWith("error/ErrorCode.java"))
                    .toList();
        }
    }

    @Test
    void everyUseGivesAsManyArgumentsAsTheCodeHasPlaceholders() throws IOException {
        var compiler = ToolProvider.getSystemJavaCompiler();
        var uses = new ArrayList<MethodInvocationTree>();
        try (var files = compiler.getStandardFileManager(null, null, UTF_8)) {
            var java = files.getJavaFileObjectsFromPaths(sources.stream()
                    .filter(file -> file.toString().endsWith(".java"))
                    .toList());
            for (CompilationUnitTree file :
                    ((JavacTask) compiler.getTask(null, files, null, null, null, java)).parse()) {
                file.accept(
                        new TreeScanner<Void, Void>() {
                            @Override
                            public Void visitMethodInvocation(MethodInvocationTree call, Void unused) {
                                if (call.getMethodSelect()
                                        .toString()
                                        .matches("ErrorCode\\.[A-Z_\\d]+\\.(with|problem|exception)")) {
                                    uses.add(call);
                                }
                                return super.visitMethodInvocation(call, null);
                            }
                        },
                        null);
            }
        }

        assertThat(uses).isNotEmpty().allSatisfy(call -> {
            var constant = (MemberSelectTree) ((MemberSelectTree) call.getMethodSelect()).getExpression();
            assertThat(call.getArguments())
                    .hasSameSizeAs(ErrorCode.valueOf(constant.getIdentifier().toString())
                            .placeholders());
        });
    }

    @Test
    void everyCodeIsUsed() {
        String text = sources.stream().map(Workspace::read).collect(Collectors.joining());

        assertThat(Stream.of(ErrorCode.values())
                        .filter(code -> Stream.of(
                                        "ErrorCode." + code.name(),
                                        '"' + code.name() + '"',
                                        "'" + code.wireName() + "'",
                                        '"' + code.wireName() + '"')
                                .noneMatch(text::contains)))
                .isEmpty();
    }
}
