package baem;

import java.io.*;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.*;

/**
 * The JVM host for warm runs. It runs one solver on case after case, each with a new class loader
 * and so with new static state. It takes only a program that passes the AllowList. Where a run may
 * still have differed from one in a new JVM, it halts, and the case gets a new JVM.
 *
 * <p>Arguments: the class folder, the class, and the pipes for requests and for reports.
 * judge/system/linux/hosting.rs has the protocol. Lambdas and the + of strings would slow the start.
 */
public final class SolverHost {
    private static final String OWN_NAME = SolverHost.class.getName();
    /** The heap at which the garbage of earlier runs is collected, before it nears the host's limit. */
    private static final long MAX_GARBAGE = 32 << 20;
    /** Only a collection closes the files that earlier runs left open, and few may be open at once. */
    private static final int RUNS_PER_CLOSING_OF_FILES = 50;
    private static final InputStream STDIN = new FileInputStream(FileDescriptor.in);
    /** Flushed after each run, since a solver with debug prints would make a system call for each. */
    private static final OutputStream STDOUT = new BufferedOutputStream(new FileOutputStream(FileDescriptor.out));
    private static final OutputStream STDERR = new FileOutputStream(FileDescriptor.err);
    private static OutputStream reports;

    private SolverHost() {}

    public static void main(String[] arguments) throws IOException {
        try (InputStream requests = new FileInputStream(new File("/proc/self/fd", arguments[2]))) {
            reports = new FileOutputStream(new File("/proc/self/fd", arguments[3]));
            serve(requests, arguments[0], arguments[1]);
        } catch (AllowList.NotAllowed refusal) {
            throw giveUp("unsupported ".concat(refusal.getMessage()));
        } finally {
            Runtime.getRuntime().halt(1);
        }
    }

    /** What a solver's calls of System.exit lead to. An allowed program cannot catch the error. */
    public static void exit(int code) {
        throw new Exit(code);
    }

    /** What a solver's calls of String.format lead to. */
    public static String format(String pattern, Object... values) {
        requirePlainText(values);
        return String.format(pattern, values);
    }

    /** What a solver's calls of String.valueOf lead to. */
    public static String valueOf(Object value) {
        requirePlainText(value);
        return String.valueOf(value);
    }

    /** What a solver's calls of Objects.hash lead to. */
    public static int hash(Object... values) {
        for (String name : classesOf(values)) {
            if (!AllowList.hasPlainHash(name)) throw giveUp("unsupported java.util.Objects.hash");
        }
        return Objects.hash(values);
    }

    private static void requirePlainText(Object... values) {
        for (String name : classesOf(values)) {
            if (!AllowList.hasPlainText(name)) throw giveUp("prints-object");
        }
    }

    /** Names the classes of the values that are not null, as a class file does. */
    private static List<String> classesOf(Object[] values) {
        List<String> names = new ArrayList<>();
        if (values == null) return names;
        for (Object value : values) {
            if (value != null) names.add(value.getClass().getName().replace('.', '/'));
        }
        return names;
    }

    private static void serve(InputStream requests, String folder, String mainClass)
            throws IOException, AllowList.NotAllowed {
        List<ClassFile> program = new ArrayList<>();
        readClasses(new File(folder), program);
        AllowList allowed = new AllowList(program);
        Map<String, byte[]> classes = new HashMap<>();
        for (ClassFile file : program) classes.put(file.name().replace('/', '.'), file.rewrittenFor(OWN_NAME));
        System.setProperty("java.class.path", folder);
        System.setProperty("sun.java.command", mainClass);
        // An object prints as Type@hash, and a hash table prints in brackets, in the order of its hashes.
        String signsOfHashes = allowed.hasHashTables() ? "@[{" : "@";

        report("0");
        for (int runs = 1; requests.read() >= 0; runs++) {
            System.setIn(new BufferedInputStream(new FilterInputStream(STDIN) {
                @Override
                public void close() {
                    // In a new JVM, /dev/stdin would be empty from now on.
                    if (allowed.opensFiles()) throw giveUp("unsupported System.in.close");
                }
            }));
            System.setOut(printerOn(STDOUT, "stdout.encoding", signsOfHashes));
            System.setErr(printerOn(STDERR, "stderr.encoding", ""));
            int exitCode = run(new Loader(classes), mainClass);
            STDOUT.flush();

            Runtime runtime = Runtime.getRuntime();
            boolean mustCloseFiles = allowed.opensFiles() && runs % RUNS_PER_CLOSING_OF_FILES == 0;
            if (mustCloseFiles || runtime.totalMemory() - runtime.freeMemory() > MAX_GARBAGE) System.gc();
            report(Integer.toString((exitCode & 0xFF) << 8));
        }
    }

    private static void readClasses(File folder, List<ClassFile> program) throws IOException {
        for (File file : folder.listFiles()) {
            if (file.isDirectory()) {
                readClasses(file, program);
            } else if (file.getName().endsWith(".class")) {
                byte[] bytes = new byte[(int) file.length()];
                try (DataInputStream in = new DataInputStream(new FileInputStream(file))) {
                    in.readFully(bytes);
                }
                program.add(new ClassFile(bytes));
            }
        }
    }

    /** Runs the solver on one case, prints what a JVM would, and returns the exit code. */
    private static int run(ClassLoader loader, String mainClass) {
        Throwable thrown;
        try {
            Method main = Class.forName(mainClass, false, loader).getMethod("main", String[].class);
            if (!Modifier.isStatic(main.getModifiers()) || main.getReturnType() != void.class) {
                throw giveUp("no-main");
            }
            // An inherited main does not initialise the class, as the java command does.
            Class.forName(mainClass, true, loader);
            main.setAccessible(true);
            main.invoke(null, (Object) new String[0]);
            return 0;
        } catch (InvocationTargetException wrapped) {
            thrown = wrapped.getCause();
        } catch (ReflectiveOperationException noMain) {
            throw giveUp("no-main");
        } catch (Error inStaticBlock) {
            thrown = inStaticBlock;
        }

        if (thrown instanceof Exit) return ((Exit) thrown).code;
        // The host has less stack and heap than a new JVM, and a failed cast names the class loader.
        if (thrown instanceof Error || thrown instanceof ClassCastException) throw giveUp("unusual-end");
        System.err.print("Exception in thread \"main\" ");
        withoutHostFrames(thrown).printStackTrace();
        return 1;
    }

    private static Throwable withoutHostFrames(Throwable thrown) {
        StackTraceElement[] frames = thrown.getStackTrace();
        int count = frames.length;
        while (count > 0 && isHostFrame(frames[count - 1].getClassName())) count--;
        thrown.setStackTrace(Arrays.copyOf(frames, count));
        return thrown;
    }

    private static boolean isHostFrame(String className) {
        return className.equals(OWN_NAME) || className.contains(".reflect.");
    }

    /** Closing the printer leaves the descriptor open. Printing a refused character ends the host. */
    private static PrintStream printerOn(OutputStream descriptor, String encodingProperty, String refused)
            throws IOException {
        OutputStream checked = new OutputStream() {
            @Override
            public void write(int value) throws IOException {
                write(new byte[] {(byte) value}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int start, int length) throws IOException {
                for (int index = start; index < start + length; index++) {
                    if (refused.indexOf(bytes[index]) >= 0) throw giveUp("prints-object");
                }
                descriptor.write(bytes, start, length);
            }
        };
        String encoding = System.getProperty(encodingProperty, Charset.defaultCharset().name());
        return new PrintStream(new BufferedOutputStream(checked, 128), true, encoding);
    }

    private static void report(String line) throws IOException {
        reports.write(line.concat("\n").getBytes(StandardCharsets.UTF_8));
    }

    /** Reports a code for the reason, which --verbose puts into words, and halts. */
    private static Error giveUp(String reason) {
        try {
            report("!".concat(reason));
        } catch (IOException launcherGone) {
            // The launcher has closed the pipe.
        }
        Runtime.getRuntime().halt(1);
        return new AssertionError();
    }

    private static final class Exit extends Error {
        private static final long serialVersionUID = 1;
        final int code;

        Exit(int code) {
            this.code = code;
        }
    }

    /** Defines the solver's classes anew for one run. */
    private static final class Loader extends ClassLoader {
        private final Map<String, byte[]> classes;

        Loader(Map<String, byte[]> classes) {
            super(getSystemClassLoader().getParent());
            this.classes = classes;
        }

        @Override
        protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (name.equals(OWN_NAME)) return SolverHost.class;
            byte[] own = classes.get(name);
            if (own == null) return super.loadClass(name, resolve);
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : defineClass(name, own, 0, own.length);
        }
    }
}
