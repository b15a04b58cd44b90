package baem;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Reads the constant pool and the exception handlers of a class file, and rewrites the file for the
 * host (SolverHost), a JVM that runs one solver on many cases. The format, including all the byte
 * offsets used here, is defined in chapter 4 of the JVM specification.
 */
final class ClassFile {
    // The tags that identify the kinds of constant.
    private static final int UTF8 = 1;
    private static final int LONG = 5;
    private static final int DOUBLE = 6;
    private static final int CLASS = 7;
    private static final int FIELD = 9;
    private static final int INTERFACE_METHOD = 11;
    private static final int INVOKE_DYNAMIC = 18;
    /** The size of a constant after its tag byte, indexed by tag. UTF8 text comes on top. */
    private static final int[] SIZES = {0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};
    /** The position of constant_pool_count in the file. */
    private static final int COUNT_OFFSET = 8;
    /** The size of one entry in a method's exception table. */
    private static final int HANDLER_SIZE = 8;
    /** The position of catch_type within an entry of the exception table. */
    private static final int CATCH_TYPE_OFFSET = 6;
    /** The opcode that releases a lock. */
    private static final byte MONITOREXIT = (byte) 0xC3;
    /** In a synchronized block's handler, MONITOREXIT comes within this many bytes. */
    private static final int UNLOCKING_SIZE = 5;
    private static final String THROWABLE = "java/lang/Throwable";
    /** Library methods whose calls are redirected to the host's methods of the same name. */
    private static final List<String> REPLACED = Arrays.asList(
            "java/lang/System.exit(I)V",
            "java/lang/String.format(Ljava/lang/String;[Ljava/lang/Object;)Ljava/lang/String;",
            "java/lang/String.valueOf(Ljava/lang/Object;)Ljava/lang/String;",
            "java/util/Objects.hash([Ljava/lang/Object;)I");

    /** A field or a method that the class refers to. */
    static final class Member {
        final int offset;
        final String owner;
        final String name;
        final String type;

        Member(int offset, String owner, String name, String type) {
            this.offset = offset;
            this.owner = owner;
            this.name = name;
            this.type = type;
        }

        /** Tells whether the host has a method that is called in place of this one. */
        boolean isReplaced() {
            return REPLACED.contains(owner.concat(".").concat(name).concat(type));
        }
    }

    /** A catch block, a finally block, or the end of a synchronized block. */
    static final class Handler {
        final int offset;
        /** The exception class that is caught. For a finally block it is Throwable. */
        final String type;
        /** Whether this may be the handler that releases the lock of a synchronized block. */
        final boolean mayUnlock;

        Handler(int offset, String type, boolean mayUnlock) {
            this.offset = offset;
            this.type = type;
            this.mayUnlock = mayUnlock;
        }
    }

    private final byte[] bytes;
    /** The position of each constant in the file, by pool index. Unused indexes have 0. */
    private final int[] offsets;
    /** The text of each UTF8 constant, by pool index. Other indexes have null. */
    private final String[] texts;
    private final int poolEnd;

    ClassFile(byte[] bytes) throws IOException {
        this.bytes = bytes;
        offsets = new int[numberAt(COUNT_OFFSET)];
        texts = new String[offsets.length];
        int offset = COUNT_OFFSET + 2;
        for (int index = 1; index < offsets.length; index++) {
            int tag = bytes[offset];
            offsets[index] = offset;
            if (tag == UTF8) {
                texts[index] = new DataInputStream(new ByteArrayInputStream(bytes, offset + 1, bytes.length)).readUTF();
                offset += numberAt(offset + 1);
            }
            offset += 1 + SIZES[tag];
            // A long or a double takes up two pool indexes.
            if (tag == LONG || tag == DOUBLE) index++;
        }
        poolEnd = offset;
    }

    String name() {
        return className(numberAt(poolEnd + 2));
    }

    String superclass() {
        return className(numberAt(poolEnd + 4));
    }

    /** Tells whether the pool contains this string, for example as the name of a method. */
    boolean hasText(String text) {
        return Arrays.asList(texts).contains(text);
    }

    /** Returns the names of all classes that this class refers to. */
    List<String> classes() {
        List<String> names = new ArrayList<>();
        for (int offset : offsets) {
            if (offset != 0 && bytes[offset] == CLASS) names.add(texts[numberAt(offset + 1)]);
        }
        return names;
    }

    /** Returns all fields and methods that this class refers to. */
    List<Member> members() {
        List<Member> members = new ArrayList<>();
        for (int offset : offsets) {
            if (offset == 0 || bytes[offset] < FIELD || bytes[offset] > INTERFACE_METHOD) continue;
            int nameAndType = offsets[numberAt(offset + 3)];
            String name = texts[numberAt(nameAndType + 1)];
            String type = texts[numberAt(nameAndType + 3)];
            members.add(new Member(offset, className(numberAt(offset + 1)), name, type));
        }
        return members;
    }

    /** Returns the method descriptor of each string concatenation. It lists the operand types. */
    List<String> concatenations() {
        List<String> types = new ArrayList<>();
        for (int offset : offsets) {
            if (offset == 0 || bytes[offset] != INVOKE_DYNAMIC) continue;
            int nameAndType = offsets[numberAt(offset + 3)];
            if (texts[numberAt(nameAndType + 1)].startsWith("makeConcat")) types.add(texts[numberAt(nameAndType + 3)]);
        }
        return types;
    }

    List<Handler> handlers() {
        List<Handler> handlers = new ArrayList<>();
        // The pool is followed by access_flags, this_class and super_class, of 2 bytes each.
        int interfaces = poolEnd + 6;
        int fields = interfaces + 2 + 2 * numberAt(interfaces);
        int methods = readTable(fields, handlers);
        readTable(methods, handlers);
        return handlers;
    }

    /** Collects the handlers in a table of fields or methods, and returns the table's end. */
    private int readTable(int start, List<Handler> handlers) {
        int offset = start + 2;
        for (int entries = numberAt(start); entries > 0; entries--) {
            // An entry has an 8-byte header that ends with its number of attributes. An attribute
            // has a 2-byte name index, a 4-byte length, and then its content.
            int attributes = numberAt(offset + 6);
            for (offset += 8; attributes > 0; attributes--) {
                if (texts[numberAt(offset)].equals("Code")) readCode(offset, handlers);
                offset += 6 + lengthAt(offset + 2);
            }
        }
        return offset;
    }

    /** Collects the handlers of the Code attribute that starts at the given position. */
    private void readCode(int attribute, List<Handler> handlers) {
        // The bytecode follows a 14-byte header that ends with the bytecode's length. After the
        // bytecode comes the exception table, in which a catch_type of 0 means "catch everything".
        int code = attribute + 14;
        int codeEnd = code + lengthAt(code - 4);
        for (int index = 0; index < numberAt(codeEnd); index++) {
            int entry = codeEnd + 2 + index * HANDLER_SIZE;
            int start = code + numberAt(entry + 4);
            int type = numberAt(entry + CATCH_TYPE_OFFSET);
            boolean mayUnlock = false;
            for (int at = start; type == 0 && at < Math.min(start + UNLOCKING_SIZE, codeEnd); at++) {
                mayUnlock |= bytes[at] == MONITOREXIT;
            }
            handlers.add(new Handler(entry, type == 0 ? THROWABLE : className(type), mayUnlock));
        }
    }

    /**
     * Returns a copy of the class file with two changes. Calls of the methods in REPLACED go to the
     * host class instead. Handlers that caught every Throwable, including finally blocks, catch
     * only Exception, so that an Error reaches the host without running any more solver code.
     */
    byte[] rewrittenFor(String host) throws IOException {
        // Two classes are appended to the pool. Each needs a UTF8 constant for its name, followed
        // by a CLASS constant. These are the indexes of the CLASS constants.
        int hostClass = offsets.length + 1;
        int exceptionClass = hostClass + 2;
        if (exceptionClass >= Character.MAX_VALUE) throw new IOException("the constant pool is full");

        ByteBuffer copy = ByteBuffer.wrap(bytes.clone());
        copy.putChar(COUNT_OFFSET, (char) (exceptionClass + 1));
        for (Member member : members()) {
            if (member.isReplaced()) copy.putChar(member.offset + 1, (char) hostClass);
        }
        for (Handler handler : handlers()) {
            if (handler.type.equals(THROWABLE)) {
                copy.putChar(handler.offset + CATCH_TYPE_OFFSET, (char) exceptionClass);
            }
        }

        ByteArrayOutputStream rewritten = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(rewritten);
        out.write(copy.array(), 0, poolEnd);
        writeClass(out, hostClass, host.replace('.', '/'));
        writeClass(out, exceptionClass, "java/lang/Exception");
        out.write(copy.array(), poolEnd, bytes.length - poolEnd);
        return rewritten.toByteArray();
    }

    /** Writes a class's name, and then its CLASS constant, which has the given pool index. */
    private static void writeClass(DataOutputStream out, int index, String name) throws IOException {
        out.writeByte(UTF8);
        out.writeUTF(name);
        out.writeByte(CLASS);
        out.writeShort(index - 1);
    }

    private String className(int index) {
        return texts[numberAt(offsets[index] + 1)];
    }

    /** Reads an unsigned big-endian 16-bit number. */
    private int numberAt(int offset) {
        return (bytes[offset] & 0xFF) << 8 | bytes[offset + 1] & 0xFF;
    }

    /** Reads a big-endian 32-bit number. */
    private int lengthAt(int offset) {
        return numberAt(offset) << 16 | numberAt(offset + 2);
    }
}
