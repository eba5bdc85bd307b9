package playgrade;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;

/** Replaces java.lang.IO of Java 25, so that programs which use it also run on an older JDK. */
public final class IO {
    private static final BufferedReader READER = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));

    public static void print(Object value) { System.out.print(value); }
    public static void println(Object value) { System.out.println(value); }
    public static void println() { System.out.println(); }

    public static String readln(String prompt) {
        print(prompt);
        return readln();
    }

    public static String readln() {
        try {
            return READER.readLine();
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }
}
