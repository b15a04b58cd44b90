package baem;

import java.util.Collection;
import java.util.HashSet;
import java.util.Set;

/**
 * Checks that a solver would behave the same in the host as in a new JVM. The host (SolverHost) is
 * one JVM that runs the solver on many cases.
 *
 * <p>Every library class and member that a class uses is named in its constant pool, so it is
 * enough to check the pools against the lists below. "Why a warm run is exact" in docs/design.md
 * explains the rules. Many of them concern identity hashes, the default values of hashCode(), which
 * differ between the host and a new JVM.
 */
final class AllowList {
    private static final Set<String> SETS = named("java/util/", "HashSet Set");
    private static final Set<String> MAPS = named("java/util/", "HashMap Map");

    /** Classes whose toString() and hashCode() depend only on the value, not on identity. */
    private static final Set<String> PLAIN = named("java/",
            "awt/Point lang/Boolean lang/Byte lang/Character lang/Double lang/Float lang/Integer lang/Long"
            + " lang/Short lang/String math/BigInteger");
    /** Classes whose toString() returns the string that was built in them. */
    private static final Set<String> BUILDERS = named("java/", "lang/StringBuffer lang/StringBuilder util/StringJoiner");

    /** The allowed library classes. They keep no state between runs, and start no thread. */
    private static final Set<String> CLASSES = new HashSet<>();

    static {
        CLASSES.addAll(SETS);
        CLASSES.addAll(MAPS);
        CLASSES.addAll(named("java/lang/",
                "ArithmeticException ArrayIndexOutOfBoundsException AssertionError Boolean Byte"
                + " CharSequence Character Class CloneNotSupportedException Cloneable Comparable Double"
                + " Enum Exception Float IllegalArgumentException IllegalStateException"
                + " IncompatibleClassChangeError IndexOutOfBoundsException Integer InterruptedException"
                + " Iterable Long MatchException Math NoSuchFieldError NullPointerException Number"
                + " NumberFormatException Object Record RuntimeException Short String StringBuffer"
                + " StringBuilder System Throwable UnsupportedOperationException invoke/LambdaMetafactory"
                + " invoke/MethodHandles invoke/MethodHandles$Lookup invoke/StringConcatFactory"
                + " runtime/ObjectMethods"));
        CLASSES.addAll(named("java/io/",
                "BufferedInputStream BufferedOutputStream BufferedReader BufferedWriter"
                + " ByteArrayInputStream DataInputStream File FileInputStream FileNotFoundException"
                + " FileReader IOException InputStream InputStreamReader OutputStream OutputStreamWriter"
                + " PrintStream PrintWriter Reader Serializable StreamTokenizer StringReader Writer"));
        CLASSES.addAll(named("java/util/",
                "ArrayDeque ArrayList Arrays BitSet Collection Collections Comparator Deque EnumMap"
                + " InputMismatchException Iterator LinkedHashMap LinkedHashSet LinkedList List"
                + " ListIterator Map$Entry NoSuchElementException Objects Optional OptionalInt"
                + " PriorityQueue Queue Scanner Stack StringJoiner StringTokenizer TreeMap TreeSet Vector"
                + " concurrent/ConcurrentLinkedDeque concurrent/ConcurrentLinkedQueue"
                + " concurrent/LinkedBlockingDeque concurrent/LinkedBlockingQueue stream/Collectors"
                + " stream/IntStream stream/Stream"));
        CLASSES.addAll(named("java/",
                "awt/Point math/BigInteger nio/charset/Charset nio/charset/StandardCharsets"));
    }

    /** The only members of the classes in RESTRICTED that a program may use. */
    private static final Set<String> LISTED_MEMBERS = named("java/",
            "lang/System.arraycopy lang/System.currentTimeMillis lang/System.err lang/System.exit"
            + " lang/System.getProperty lang/System.in lang/System.lineSeparator lang/System.nanoTime"
            + " lang/System.out lang/System.setIn lang/Class.desiredAssertionStatus lang/Class.getName"
            + " lang/Class.getSimpleName lang/Throwable.addSuppressed"
            + " io/File.<init> io/File.exists");
    /** Classes that are only partly allowed. */
    private static final Set<String> RESTRICTED = named("java/", "lang/System lang/Class lang/Throwable io/File");
    /**
     * Methods that are refused in every class, because they could reveal the host's stack frames,
     * its threads, or what earlier runs did.
     */
    private static final Set<String> EXCEPTED = named("",
            "getStackTrace intern parallel parallelPrefix parallelSetAll parallelSort parallelStream");
    private static final Set<String> FILE_READERS = named("java/io/", "File FileInputStream FileReader");
    /** Methods that visit the elements of a collection in its iteration order. */
    private static final Set<String> ITERATING = named("",
            "entrySet forEach iterator keySet removeIf replaceAll spliterator stream toArray values");
    /** Stream collectors that create a HashMap or a HashSet. */
    private static final Set<String> COLLECTING_INTO_TABLES = named("", "groupingBy toMap toSet");
    /** Methods that use the toString() or the hashCode() of their arguments. */
    private static final Set<String> DESCRIBING_ARGUMENTS = named("",
            "append deepHashCode deepToString format formatted hashCode insert toIdentityString toString");

    /** Thrown if a program uses something that is not allowed. The message names that thing. */
    static final class NotAllowed extends Exception {
        private static final long serialVersionUID = 1;

        NotAllowed(String name) {
            super(name.replace('/', '.'));
        }
    }

    private final Set<String> ownClasses = new HashSet<>();
    private final Set<String> libraryClasses = new HashSet<>();

    /** Checks all classes of a program, and throws NotAllowed at the first violation. */
    AllowList(Collection<ClassFile> program) throws NotAllowed {
        for (ClassFile file : program) ownClasses.add(file.name());
        for (ClassFile file : program) {
            for (String name : file.classes()) checkClass(name);
            for (ClassFile.Handler handler : file.handlers()) checkHandler(handler);
            for (String type : file.concatenations()) checkConcatenation(type);
            checkSuperclass(file.superclass());
            require(!file.hasText("finalize"), "finalize");
        }
        for (ClassFile file : program) {
            for (ClassFile.Member member : file.members()) {
                String name = member.owner.concat(".").concat(member.name);
                require(isListed(member, name) && !describesObject(member) && !walksHashTable(member), name);
            }
        }
    }

    boolean hasHashTables() {
        return usesAny(SETS) || usesAny(MAPS);
    }

    boolean opensFiles() {
        return usesAny(FILE_READERS);
    }

    private void checkClass(String name) throws NotAllowed {
        // A name that starts with "[" is an array type. It needs no check, because code that
        // creates or uses an element also names the element's class, which is checked.
        if (name.startsWith("[") || ownClasses.contains(name)) return;
        require(CLASSES.contains(name) || name.startsWith("java/util/function/"), name);
        libraryClasses.add(name);
    }

    /**
     * Refuses exception handlers that could intercept an Error. The host must see every Error,
     * since that is how it learns of System.exit and of a stack overflow.
     *
     * <p>NoSuchFieldError is allowed: javac generates a handler for it in a switch on an enum,
     * where it is never thrown. A synchronized block is refused, because the host makes an Error
     * skip the handler that would release the lock.
     */
    private static void checkHandler(ClassFile.Handler handler) throws NotAllowed {
        require(!handler.type.endsWith("Error") || handler.type.equals("java/lang/NoSuchFieldError"), handler.type);
        require(!handler.mayUnlock, "synchronized");
    }

    /**
     * Refuses string concatenation with an operand whose toString() may contain an identity hash.
     * The type is a method descriptor, in which "[" marks an array and "Lname;" a class.
     */
    private static void checkConcatenation(String type) throws NotAllowed {
        require(type.indexOf('[') < 0, "String + array");
        for (int start = type.indexOf('L'); start >= 0; start = type.indexOf('L', type.indexOf(';', start))) {
            String operand = type.substring(start + 1, type.indexOf(';', start));
            require(hasPlainText(operand), "String + ".concat(operand));
        }
    }

    /** Tells whether the hashCode() of the named class is the same in every JVM. */
    static boolean hasPlainHash(String name) {
        return PLAIN.contains(name);
    }

    /** Tells whether the toString() of the named class is the same in every JVM. */
    static boolean hasPlainText(String name) {
        return PLAIN.contains(name) || BUILDERS.contains(name);
    }

    /**
     * Refuses subclasses of some library classes. The other checks match classes by name, so they
     * would miss a subclass of a hash table, an Error or a restricted class. A subclass of an
     * output stream or a writer could read back the text that is printed to it.
     */
    private static void checkSuperclass(String name) throws NotAllowed {
        boolean isHashTable = SETS.contains(name) || MAPS.contains(name);
        boolean isOutput = name.startsWith("java/io/") && (name.endsWith("Writer") || name.endsWith("OutputStream"));
        require(!isOutput && !name.equals("java/io/PrintStream"), name);
        require(!isHashTable && !RESTRICTED.contains(name) && !name.endsWith("Error"), name);
    }

    /** Tells whether the lists allow this field or method. */
    private static boolean isListed(ClassFile.Member member, String fullName) {
        // Allow only the overload without arguments, which prints to stderr.
        if (member.name.equals("printStackTrace")) return member.type.equals("()V");
        if (RESTRICTED.contains(member.owner)) return LISTED_MEMBERS.contains(fullName);

        // A PrintStream or a PrintWriter that is constructed from a path writes to a file.
        boolean isPrinter = member.owner.startsWith("java/io/Print");
        boolean takesPath = member.type.startsWith("(Ljava/lang/String;") || member.type.startsWith("(Ljava/io/File;");
        if (isPrinter && member.name.equals("<init>") && takesPath) return false;

        // write(int) leaves its byte in the buffer of System.out. The size of that buffer depends
        // on the JDK, so the host cannot know how much output a new JVM would lose.
        boolean mayBeStdout = member.owner.equals("java/io/PrintStream") || member.owner.equals("java/io/OutputStream");
        if (mayBeStdout && member.name.equals("write") && member.type.equals("(I)V")) return false;

        return !EXCEPTED.contains(member.name);
    }

    /**
     * Tells whether calling this member could reveal an identity hash, through hashCode(),
     * toString() or an exception's message. Print methods and the methods that the host replaces
     * are not reported, because the host checks them at run time.
     */
    private boolean describesObject(ClassFile.Member member) {
        if (member.isReplaced() || member.owner.startsWith("java/io/Print")) return false;
        if (member.type.startsWith("()")) {
            if (member.name.equals("hashCode")) return !hasPlainHash(member.owner);
            if (member.name.equals("toString")) return !hasPlainText(member.owner);
            return member.name.equals("getMessage") || member.name.equals("getLocalizedMessage");
        }
        boolean takesObjects = member.type.contains("Ljava/lang/Object;") && !ownClasses.contains(member.owner);
        return takesObjects && DESCRIBING_ARGUMENTS.contains(member.name);
    }

    /**
     * Tells whether calling this member could iterate over a HashMap or a HashSet. The iteration
     * order may depend on identity hashes. The constant pool does not show the type of the keys, so
     * iteration is refused for every type.
     */
    private boolean walksHashTable(ClassFile.Member member) {
        if (SETS.contains(member.owner) || MAPS.contains(member.owner)) {
            if (ITERATING.contains(member.name)) return true;
        }
        if (COLLECTING_INTO_TABLES.contains(member.name)) return true;
        // The program's own methods are checked through the members that they use. But a method
        // such as addAll may be inherited from the library, and iterates over its argument.
        if (ownClasses.contains(member.owner) && !member.name.endsWith("All")) return false;

        String parameters = member.type.substring(0, member.type.indexOf(')') + 1);
        if (usesAny(MAPS) && parameters.contains("Ljava/util/Map;")) return true;
        boolean takesAnyCollection = parameters.contains("Ljava/util/Collection;")
                || parameters.contains("Ljava/lang/Iterable;")
                || member.owner.equals("java/util/Collection")
                || member.owner.equals("java/lang/Iterable");
        return usesAny(SETS) && takesAnyCollection;
    }

    private boolean usesAny(Set<String> classes) {
        for (String name : classes) {
            if (libraryClasses.contains(name)) return true;
        }
        return false;
    }

    private static void require(boolean isAllowed, String name) throws NotAllowed {
        if (!isAllowed) throw new NotAllowed(name);
    }

    /** Splits the words at spaces, and puts the prefix before each word. */
    private static Set<String> named(String prefix, String words) {
        Set<String> names = new HashSet<>();
        for (String word : words.split(" ")) names.add(prefix.concat(word));
        return names;
    }
}
