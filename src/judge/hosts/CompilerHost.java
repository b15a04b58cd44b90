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
 * A host is a process that stays running and serves one request after another. This host runs
 * javac, or kotlinc if the property kotlin.home is set, so that builds need not each start a JVM.
 * For each request it reads the compiler's arguments from stdin, one per line.
 *
 * <p>Arguments: the file descriptors of the pipes for requests and for reports. The protocol is
 * described in judge/system/linux/hosting.rs.
 */
public final class CompilerHost {
    private CompilerHost() {}

    public static void main(String[] arguments) throws IOException, ReflectiveOperationException {
        boolean isKotlin = System.getProperty("kotlin.home") != null;
        try (InputStream requests = new FileInputStream(new File("/proc/self/fd", arguments[0]));
                OutputStream reports = new FileOutputStream(new File("/proc/self/fd", arguments[1]))) {
            // The first report says that the host is ready.
            reports.write("0\n".getBytes(StandardCharsets.US_ASCII));
            while (requests.read() >= 0) {
                List<String> words = Files.readAllLines(Paths.get("/dev/stdin"));
                // Report a Unix wait status, which has the exit code in its second byte.
                String status = Integer.toString((isKotlin ? kotlinc(words) : javac(words)) << 8);
                reports.write(status.concat("\n").getBytes(StandardCharsets.US_ASCII));
            }
        }
    }

    private static int javac(List<String> words) {
        // Set the class path, or javac would compile the solver against the host's classes.
        List<String> all = new ArrayList<>(Arrays.asList("-cp", "."));
        all.addAll(words);
        return ToolProvider.getSystemJavaCompiler().run(null, null, null, all.toArray(new String[0]));
    }

    /** Calls kotlinc by reflection, so that this class also compiles without Kotlin. */
    private static int kotlinc(List<String> words) throws ReflectiveOperationException {
        Class<?> compiler = Class.forName("org.jetbrains.kotlin.cli.jvm.K2JVMCompiler");
        Object exitCode = compiler.getMethod("exec", PrintStream.class, String[].class)
                .invoke(compiler.getConstructor().newInstance(), System.err, words.toArray(new String[0]));
        return exitCode.toString().equals("OK") ? 0 : 1;
    }
}
