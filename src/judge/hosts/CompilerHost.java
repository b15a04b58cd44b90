package baem;

import java.io.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import javax.tools.JavaCompiler;
import javax.tools.ToolProvider;

/**
 * Keeps javac running between builds. The input of each request is its arguments, one on each line.
 *
 * <p>Arguments: the pipes for requests and for reports. judge/system/linux/hosting.rs has the protocol.
 */
public final class CompilerHost {
    private CompilerHost() {}

    public static void main(String[] arguments) throws IOException {
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        try (InputStream requests = new FileInputStream(new File("/proc/self/fd", arguments[0]));
                OutputStream reports = new FileOutputStream(new File("/proc/self/fd", arguments[1]))) {
            reports.write("0\n".getBytes(StandardCharsets.US_ASCII));
            while (requests.read() >= 0) {
                String[] words = Files.readAllLines(Paths.get("/dev/stdin")).toArray(new String[0]);
                String status = Integer.toString(javac.run(null, null, null, words) << 8);
                reports.write(status.concat("\n").getBytes(StandardCharsets.US_ASCII));
            }
        }
    }
}
