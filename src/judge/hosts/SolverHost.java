package baem;

import java.io.*;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.*;

/**
 * The host for Java solvers: a JVM that stays running and runs one solver on case after case, to
 * save the start-up time. Each run gets a new class loader, and therefore new static fields.
 *
 * <p>The host accepts only a program that passes the checks in AllowList. If a run might still
 * differ from a run in a new JVM, the host halts, and baem repeats the case in a new JVM.
 *
 * <p>Arguments: the class folder, the main class, and the file descriptors of the pipes for
 * requests and for reports. The protocol is described in judge/system/linux/hosting.rs.
 *
 * <p>This code avoids lambdas and the + operator on strings, because they slow down JVM start-up.
 */
public final class SolverHost {
    private static final String OWN_NAME = SolverHost.class.getName();
    /**
     * If more heap than this (32 MiB) is in use after a run, the host collects garbage, so that the
     * leftovers of earlier runs do not push it over its memory limit.
     */
    private static final long MAX_GARBAGE = 32 << 20;
    /**
     * How often to collect garbage if the solver opens files. Only a collection closes the files
     * that earlier runs left open, and the number of open files is limited.
     */
    private static final int RUNS_PER_CLOSING_OF_FILES = 50;
    private static final InputStream STDIN = new FileInputStream(FileDescriptor.in);
    /** Buffered until the end of a run, so that debug prints do not each cost a system call. */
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

    /** Replaces System.exit in the solver. AllowList ensures that the Error is not caught. */
    public static void exit(int code) {
        throw new Exit(code);
    }

    /** Replaces String.format in the solver, to check the arguments first. */
    public static String format(String pattern, Object... values) {
        requirePlainText(values);
        return String.format(pattern, values);
    }

    /** Replaces String.valueOf in the solver, to check the argument first. */
    public static String valueOf(Object value) {
        requirePlainText(value);
        return String.valueOf(value);
    }

    /** Replaces Objects.hash in the solver, to refuse arguments that may use an identity hash. */
    public static int hash(Object... values) {
        for (String name : classesOf(values)) {
            if (!AllowList.hasPlainHash(name)) throw giveUp("unsupported java.util.Objects.hash");
        }
        return Objects.hash(values);
    }

    /** Halts the host if the toString() of any value might differ in a new JVM. */
    private static void requirePlainText(Object... values) {
        for (String name : classesOf(values)) {
            if (!AllowList.hasPlainText(name)) throw giveUp("prints-object");
        }
    }

    /** Returns the class names of the non-null values, in the form java/lang/String. */
    private static List<String> classesOf(Object[] values) {
        List<String> names = new ArrayList<>();
        if (values == null) return names;
        for (Object value : values) {
            if (value != null) names.add(value.getClass().getName().replace('.', '/'));
        }
        return names;
    }

    /** Checks the program, and then runs it once for each byte on the request pipe. */
    private static void serve(InputStream requests, String folder, String mainClass)
            throws IOException, AllowList.NotAllowed {
        List<ClassFile> program = new ArrayList<>();
        readClasses(new File(folder), program);
        // The runs of a switchboard of the patch search need not be exact, so none of its classes is checked.
        boolean isScreening = System.getenv("BAEM_SCREENING") != null;
        AllowList allowed = new AllowList(isScreening ? new ArrayList<ClassFile>() : program);
        Map<String, byte[]> classes = new HashMap<>();
        for (ClassFile file : program) classes.put(file.name().replace('/', '.'), file.rewrittenFor(OWN_NAME));
        System.setProperty("java.class.path", folder);
        System.setProperty("sun.java.command", mainClass);
        // Output with these characters may depend on identity hashes, which differ in a new JVM. An
        // object prints as Type@hash, and a hash table prints in brackets, in hash order.
        String signsOfHashes = allowed.hasHashTables() ? "@[{" : "@";

        // The first report says that the host is ready.
        report("0");
        // A request is written to its pipe in one piece, and fits in this buffer.
        byte[] request = new byte[4096];
        for (int runs = 1; ; runs++) {
            int length = requests.read(request);
            if (length < 0) return;
            String line = new String(request, 0, length - 1, StandardCharsets.US_ASCII);
            String[] arguments = line.isEmpty() ? new String[0] : line.split(" ");
            System.setIn(new BufferedInputStream(new FilterInputStream(STDIN) {
                @Override
                public void close() {
                    // The host must keep stdin open for later runs. In a new JVM, closing it would
                    // leave /dev/stdin empty, which a program that opens files could notice.
                    if (allowed.opensFiles()) throw giveUp("unsupported System.in.close");
                }
            }));
            System.setOut(printerOn(STDOUT, "stdout.encoding", signsOfHashes));
            System.setErr(printerOn(STDERR, "stderr.encoding", ""));
            int exitCode = run(new Loader(classes), mainClass, arguments);
            STDOUT.flush();

            Runtime runtime = Runtime.getRuntime();
            boolean mustCloseFiles = allowed.opensFiles() && runs % RUNS_PER_CLOSING_OF_FILES == 0;
            if (mustCloseFiles || runtime.totalMemory() - runtime.freeMemory() > MAX_GARBAGE) System.gc();
            // Report a Unix wait status, which has the exit code in its second byte.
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
    private static int run(ClassLoader loader, String mainClass, String[] arguments) {
        Throwable thrown;
        try {
            Method main = Class.forName(mainClass, false, loader).getMethod("main", String[].class);
            if (!Modifier.isStatic(main.getModifiers()) || main.getReturnType() != void.class) {
                throw giveUp("no-main");
            }
            // Initialise the class, as the java command does. Calling main would not do that if
            // main is inherited from a superclass.
            Class.forName(mainClass, true, loader);
            main.setAccessible(true);
            main.invoke(null, (Object) arguments);
            return 0;
        } catch (InvocationTargetException wrapped) {
            thrown = wrapped.getCause();
        } catch (ReflectiveOperationException noMain) {
            throw giveUp("no-main");
        } catch (Error inStaticBlock) {
            thrown = inStaticBlock;
        }

        if (thrown instanceof Exit) return ((Exit) thrown).code;
        // An Error might not occur in a new JVM, which has more stack and heap. The message of a
        // ClassCastException names the class loader, which is different in the host.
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

    /**
     * Creates System.out or System.err for one run. Closing the returned stream does not close the
     * underlying one. If the solver prints any character of the string "refused", the host halts.
     */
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

    /**
     * Tells baem why this host cannot be used, and halts. The reason is a short code, which baem
     * translates into a message for --verbose. The return type lets callers write "throw giveUp()".
     */
    private static Error giveUp(String reason) {
        try {
            report("!".concat(reason));
        } catch (IOException launcherGone) {
            // The process that reads the reports has closed the pipe, so there is nobody to tell.
        }
        Runtime.getRuntime().halt(1);
        return new AssertionError();
    }

    /** Thrown in place of System.exit, to unwind the solver's stack. */
    private static final class Exit extends Error {
        private static final long serialVersionUID = 1;
        final int code;

        Exit(int code) {
            this.code = code;
        }
    }

    /** Loads a new copy of the solver's classes for one run. */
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
