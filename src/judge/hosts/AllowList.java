package baem;

import java.util.Collection;
import java.util.HashSet;
import java.util.Set;

/**
 * Decides whether a program can tell the JVM host from a new JVM. A class reaches the library only
 * through its constant pool, so the pools show all that a program can do. docs/design.md has the
 * argument.
 */
final class AllowList {
    private static final Set<String> SETS = named("java/util/", "HashSet Set");
    private static final Set<String> MAPS = named("java/util/", "HashMap Map");

    /** The classes whose text and hash follow from their value alone. */
    private static final Set<String> PLAIN = named("java/",
            "awt/Point lang/Boolean lang/Byte lang/Character lang/Double lang/Float lang/Integer lang/Long"
            + " lang/Short lang/String math/BigInteger");
    /** The classes whose text is the one that they hold. */
    private static final Set<String> BUILDERS = named("java/", "lang/StringBuffer lang/StringBuilder util/StringJoiner");

    /** The library's classes that keep nothing from one run to the next, and start no thread. */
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

    /** Of the restricted classes, a program may use these members only. */
    private static final Set<String> LISTED_MEMBERS = named("java/",
            "lang/System.arraycopy lang/System.currentTimeMillis lang/System.err lang/System.exit"
            + " lang/System.getProperty lang/System.in lang/System.lineSeparator lang/System.nanoTime"
            + " lang/System.out lang/System.setIn lang/Class.desiredAssertionStatus lang/Class.getName"
            + " lang/Class.getSimpleName lang/Throwable.addSuppressed"
            + " io/File.<init> io/File.exists");
    private static final Set<String> RESTRICTED = named("java/", "lang/System lang/Class lang/Throwable io/File");
    /** These members of the other classes show the host's frames, threads or earlier runs. */
    private static final Set<String> EXCEPTED = named("",
            "getStackTrace intern parallel parallelPrefix parallelSetAll parallelSort parallelStream");
    private static final Set<String> FILE_READERS = named("java/io/", "File FileInputStream FileReader");
    private static final Set<String> ITERATING = named("",
            "entrySet forEach iterator keySet removeIf replaceAll spliterator stream toArray values");
    private static final Set<String> COLLECTING_INTO_TABLES = named("", "groupingBy toMap toSet");
    /** The methods that return or store the text or the hash of the objects that they are given. */
    private static final Set<String> DESCRIBING_ARGUMENTS = named("",
            "append deepHashCode deepToString format formatted hashCode insert toIdentityString toString");

    /** Thrown for a program that is not on the list. The message names what it uses. */
    static final class NotAllowed extends Exception {
        private static final long serialVersionUID = 1;

        NotAllowed(String name) {
            super(name.replace('/', '.'));
        }
    }

    private final Set<String> ownClasses = new HashSet<>();
    private final Set<String> libraryClasses = new HashSet<>();

    /** Checks a whole program. */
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
        // An array's elements can only be made or used through their own class.
        if (name.startsWith("[") || ownClasses.contains(name)) return;
        require(CLASSES.contains(name) || name.startsWith("java/util/function/"), name);
        libraryClasses.add(name);
    }

    /** An error must reach the host. javac catches NoSuchFieldError for a switch, where none is thrown. */
    private static void checkHandler(ClassFile.Handler handler) throws NotAllowed {
        require(!handler.type.endsWith("Error") || handler.type.equals("java/lang/NoSuchFieldError"), handler.type);
        require(!handler.mayUnlock, "synchronized");
    }

    private static void checkConcatenation(String type) throws NotAllowed {
        require(type.indexOf('[') < 0, "String + array");
        for (int start = type.indexOf('L'); start >= 0; start = type.indexOf('L', type.indexOf(';', start))) {
            String operand = type.substring(start + 1, type.indexOf(';', start));
            require(hasPlainText(operand), "String + ".concat(operand));
        }
    }

    static boolean hasPlainHash(String name) {
        return PLAIN.contains(name);
    }

    static boolean hasPlainText(String name) {
        return PLAIN.contains(name) || BUILDERS.contains(name);
    }

    /** A subclass would hide these classes from the other checks, or could read what is printed. */
    private static void checkSuperclass(String name) throws NotAllowed {
        boolean isHashTable = SETS.contains(name) || MAPS.contains(name);
        boolean isOutput = name.startsWith("java/io/") && (name.endsWith("Writer") || name.endsWith("OutputStream"));
        require(!isOutput && !name.equals("java/io/PrintStream"), name);
        require(!isHashTable && !RESTRICTED.contains(name) && !name.endsWith("Error"), name);
    }

    private static boolean isListed(ClassFile.Member member, String fullName) {
        if (member.name.equals("printStackTrace")) return member.type.equals("()V");
        if (RESTRICTED.contains(member.owner)) return LISTED_MEMBERS.contains(fullName);

        boolean isPrinter = member.owner.startsWith("java/io/Print");
        boolean takesPath = member.type.startsWith("(Ljava/lang/String;") || member.type.startsWith("(Ljava/io/File;");
        if (isPrinter && member.name.equals("<init>") && takesPath) return false;

        // Single bytes wait in the buffer of System.out, whose size depends on the JDK.
        boolean mayBeStdout = member.owner.equals("java/io/PrintStream") || member.owner.equals("java/io/OutputStream");
        if (mayBeStdout && member.name.equals("write") && member.type.equals("(I)V")) return false;

        return !EXCEPTED.contains(member.name);
    }

    /**
     * An object without a hashCode of its own gets another one in a host. That shows in its hash, in
     * its text, and in an exception's message. The host checks what is printed, and what it replaces.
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

    /** The order of a hash table may follow identity hashes, and the pool does not tell its type of key. */
    private boolean walksHashTable(ClassFile.Member member) {
        if (SETS.contains(member.owner) || MAPS.contains(member.owner)) {
            if (ITERATING.contains(member.name)) return true;
        }
        if (COLLECTING_INTO_TABLES.contains(member.name)) return true;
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

    private static Set<String> named(String prefix, String words) {
        Set<String> names = new HashSet<>();
        for (String word : words.split(" ")) names.add(prefix.concat(word));
        return names;
    }
}
