package baem;

import java.io.*;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.*;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * The JVM host for warm runs. It runs one solver on case after case, each with a new class loader
 * and so with new static state.
 * Where it cannot do as a new JVM would, it halts, and the case gets a new JVM.
 *
 * <p>Arguments: the class path, the class, and the pipes for requests and for reports.
 * judge/system/linux/hosting.rs has the protocol. Lambdas and the + of strings would slow the start.
 */
public final class SolverHost {
    private static final String OWN_NAME = SolverHost.class.getName();
    /** A class that names one of these could change the JVM for later runs, or detect the host. */
    private static final Set<String> SHARED_STATE = new HashSet<>(Arrays.asList(
            "java/io/FileDescriptor", "java/lang/Runtime", "getProperties", "setProperties",
            "setProperty", "clearProperty", "setDefault", "setDefaultUncaughtExceptionHandler",
            "setSecurityManager", "getSystemClassLoader"));
    /** The heap at which the garbage of earlier runs is collected, before it nears the host's limit. */
    private static final long MAX_GARBAGE = 32 << 20;
    private static final InputStream STDIN = new FileInputStream(FileDescriptor.in);
    /** Flushed after each run, since a solver with debug prints would make a system call for each. */
    private static final OutputStream STDOUT = new BufferedOutputStream(new FileOutputStream(FileDescriptor.out));
    private static final OutputStream STDERR = new FileOutputStream(FileDescriptor.err);
    private static final ThreadGroup SOLVER_THREADS = new ThreadGroup("main") {
        @Override
        public void uncaughtException(Thread thread, Throwable thrown) {
            if (!current.hasExited()) super.uncaughtException(thread, withoutHost(thrown));
        }
    };
    private static volatile Run current;
    private static volatile OutputStream reports;

    private SolverHost() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        try (InputStream requests = new FileInputStream(new File("/proc/self/fd", arguments[2]))) {
            reports = new FileOutputStream(new File("/proc/self/fd", arguments[3]));
            Classes classes = new Classes(new File(arguments[0]));
            reports.write("0\n".getBytes(StandardCharsets.US_ASCII));
            while (requests.read() >= 0) {
                current = new Run(new Loader(classes), arguments[1]);
                String status = Integer.toString((current.toItsEnd() & 0xFF) << 8);
                STDOUT.flush();
                Runtime runtime = Runtime.getRuntime();
                if (runtime.totalMemory() - runtime.freeMemory() > MAX_GARBAGE) System.gc();
                reports.write(status.concat("\n").getBytes(StandardCharsets.US_ASCII));
            }
        } finally {
            Runtime.getRuntime().halt(1);
        }
    }

    /** What a solver's calls of System.exit lead to. Its output is shut before its stack unwinds. */
    public static void exit(int code) {
        current.exitWith(code);
        throw new Error("exit");
    }

    /** Reports a code for the reason, which --verbose puts into words, and halts. */
    private static Error giveUp(String reason) {
        try {
            reports.write("!".concat(reason).concat("\n").getBytes(StandardCharsets.US_ASCII));
        } catch (IOException launcherGone) {
            // The launcher has closed the pipe.
        }
        Runtime.getRuntime().halt(1);
        return new AssertionError();
    }

    private static Throwable withoutHost(Throwable thrown) {
        List<StackTraceElement> frames = new ArrayList<>();
        for (StackTraceElement frame : thrown.getStackTrace()) {
            if (!frame.getClassName().startsWith(OWN_NAME)) frames.add(frame);
        }
        thrown.setStackTrace(frames.toArray(new StackTraceElement[0]));
        return thrown;
    }

    /** The solver on one case. */
    private static final class Run implements Runnable {
        private final ClassLoader loader;
        private final String mainClass;
        private volatile Integer exitCode;
        private volatile boolean mainThrew;

        Run(ClassLoader loader, String mainClass) {
            this.loader = loader;
            this.mainClass = mainClass;
        }

        synchronized void exitWith(int code) {
            if (!hasExited()) exitCode = code;
        }

        boolean hasExited() {
            return exitCode != null;
        }

        /** Gives the exit code. */
        int toItsEnd() throws InterruptedException {
            System.setIn(new BufferedInputStream(new FilterInputStream(STDIN) {
                @Override
                public void close() {}
            }));
            System.setOut(printerOn(STDOUT));
            System.setErr(printerOn(STDERR));
            Thread[] alive = {new Thread(SOLVER_THREADS, this, "main")};
            alive[0].setContextClassLoader(loader);
            alive[0].start();
            do {
                // A JVM would not wait for it, and here it would live on into the next run.
                if (alive[0].isDaemon()) throw giveUp("daemon-thread");
                alive[0].join();
            } while (SOLVER_THREADS.enumerate(alive) > 0);
            return hasExited() ? exitCode : mainThrew ? 1 : 0;
        }

        @Override
        public void run() {
            Throwable thrown;
            try {
                Method main = Class.forName(mainClass, false, loader).getMethod("main", String[].class);
                if (!Modifier.isStatic(main.getModifiers())) throw giveUp("no-main");
                main.setAccessible(true);
                main.invoke(null, (Object) new String[0]);
                return;
            } catch (InvocationTargetException wrapped) {
                thrown = wrapped.getCause();
            } catch (ClassNotFoundException noClass) {
                System.err.println("Error: Could not find or load main class ".concat(mainClass));
                mainThrew = true;
                return;
            } catch (ReflectiveOperationException noMain) {
                throw giveUp("no-main");
            } catch (Error inStaticBlock) {
                thrown = inStaticBlock;
            }
            mainThrew = true;
            Thread main = Thread.currentThread();
            main.getUncaughtExceptionHandler().uncaughtException(main, thrown);
        }

        /** Buffered as the JVM's own are. Closing it leaves the descriptor open. */
        private PrintStream printerOn(OutputStream descriptor) {
            OutputStream untilExit = new OutputStream() {
                @Override
                public void write(int value) throws IOException {
                    write(new byte[] {(byte) value}, 0, 1);
                }

                @Override
                public void write(byte[] bytes, int start, int length) throws IOException {
                    if (!hasExited()) descriptor.write(bytes, start, length);
                }
            };
            return new PrintStream(new BufferedOutputStream(untilExit, 128), true);
        }
    }

    private static final class Loader extends ClassLoader {
        private final Classes classes;

        Loader(Classes classes) {
            super(getSystemClassLoader().getParent());
            this.classes = classes;
        }

        @Override
        protected synchronized Class<?> loadClass(String name, boolean resolve)
                throws ClassNotFoundException {
            if (name.equals(OWN_NAME)) return SolverHost.class;
            byte[] own = classes.named(name);
            if (own == null) return super.loadClass(name, resolve);
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : defineClass(name, own, 0, own.length);
        }
    }

    /** The solver's class files, from a folder or a jar. Each is read and rewritten once. */
    private static final class Classes {
        private static final int UTF8 = 1, LONG = 5, DOUBLE = 6, CLASS = 7, METHOD = 10;
        /** The bytes after the tag of each kind of constant, from JVMS 4.4. */
        private static final int[] SIZES = {0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};
        private static final int COUNT_AT = 8;

        private final File path;
        private final ZipFile jar;
        private final Map<String, byte[]> known = new HashMap<>();

        Classes(File path) throws IOException {
            this.path = path;
            jar = path.isDirectory() ? null : new ZipFile(path);
        }

        /** Null if the solver has no such class. */
        synchronized byte[] named(String name) {
            if (!known.containsKey(name)) {
                try {
                    byte[] file = read(name.replace('.', '/').concat(".class"));
                    known.put(name, file == null ? null : withExitRedirected(file));
                } catch (IOException | RuntimeException unreadable) {
                    throw giveUp("unreadable-class");
                }
            }
            return known.get(name);
        }

        private byte[] read(String name) throws IOException {
            File file = new File(path, name);
            ZipEntry entry = jar == null ? null : jar.getEntry(name);
            if (entry == null && !file.isFile()) return null;
            byte[] bytes = new byte[(int) (entry == null ? file.length() : entry.getSize())];
            try (InputStream in = entry == null ? new FileInputStream(file) : jar.getInputStream(entry)) {
                new DataInputStream(in).readFully(bytes);
            }
            return bytes;
        }

        /** Adds the host's class to the constant pool, and makes System.exit a method of that. */
        private static byte[] withExitRedirected(byte[] file) throws IOException {
            ByteBuffer pool = ByteBuffer.wrap(file);
            int count = pool.getChar(COUNT_AT), end = COUNT_AT + 2;
            int[] starts = new int[count];
            String[] texts = new String[count];
            for (int index = 1; index < count; index++) {
                int tag = file[end];
                starts[index] = end;
                end += 1 + SIZES[tag];
                if (tag == LONG || tag == DOUBLE) index++;
                if (tag != UTF8) continue;
                texts[index] = new String(file, end, pool.getChar(end - 2), StandardCharsets.ISO_8859_1);
                end += texts[index].length();
                if (SHARED_STATE.contains(texts[index])) throw giveUp("shared-state ".concat(texts[index]));
            }
            for (int start : starts) {
                if (start == 0 || file[start] != METHOD) continue;
                String owner = texts[pool.getChar(starts[pool.getChar(start + 1)] + 1)];
                String name = texts[pool.getChar(starts[pool.getChar(start + 3)] + 1)];
                if (owner.equals("java/lang/System") && name.equals("exit")) {
                    pool.putChar(start + 1, (char) (count + 1));
                }
            }
            if (count + 2 > Character.MAX_VALUE) throw giveUp("unreadable-class");
            pool.putChar(COUNT_AT, (char) (count + 2));
            ByteArrayOutputStream rewritten = new ByteArrayOutputStream();
            DataOutputStream out = new DataOutputStream(rewritten);
            out.write(file, 0, end);
            out.writeByte(UTF8);
            out.writeUTF(OWN_NAME.replace('.', '/'));
            out.writeByte(CLASS);
            out.writeShort(count);
            out.write(file, end, file.length - end);
            return rewritten.toByteArray();
        }
    }
}
