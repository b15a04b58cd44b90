package baem;

import java.io.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import javax.tools.ToolProvider;

/**
 * Keeps javac running between builds, or kotlinc if the property kotlin.home is set. The input of each
 * request is its arguments, one on each line.
 *
 * <p>Arguments: the pipes for requests and for reports. judge/system/linux/hosting.rs has the protocol.
 */
public final class CompilerHost {
    private CompilerHost() {}

    public static void main(String[] arguments) throws IOException, ReflectiveOperationException {
        boolean isKotlin = System.getProperty("kotlin.home") != null;
        try (InputStream requests = new FileInputStream(new File("/proc/self/fd", arguments[0]));
                OutputStream reports = new FileOutputStream(new File("/proc/self/fd", arguments[1]))) {
            reports.write("0\n".getBytes(StandardCharsets.US_ASCII));
            while (requests.read() >= 0) {
                List<String> words = Files.readAllLines(Paths.get("/dev/stdin"));
                String status = Integer.toString((isKotlin ? kotlinc(words) : javac(words)) << 8);
                reports.write(status.concat("\n").getBytes(StandardCharsets.US_ASCII));
            }
        }
    }

    private static int javac(List<String> words) {
        // The host's own class path must not reach the solver.
        List<String> all = new ArrayList<>(Arrays.asList("-cp", "."));
        all.addAll(words);
        return ToolProvider.getSystemJavaCompiler().run(null, null, null, all.toArray(new String[0]));
    }

    /** By reflection, since the host is built where Kotlin may be missing. */
    private static int kotlinc(List<String> words) throws ReflectiveOperationException {
        Class<?> compiler = Class.forName("org.jetbrains.kotlin.cli.jvm.K2JVMCompiler");
        Object exitCode = compiler.getMethod("exec", PrintStream.class, String[].class)
                .invoke(compiler.getConstructor().newInstance(), System.err, words.toArray(new String[0]));
        return exitCode.toString().equals("OK") ? 0 : 1;
    }
}
