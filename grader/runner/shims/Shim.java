package playgrade;

import java.io.BufferedInputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Calendar;
import java.util.concurrent.TimeUnit;

/** Starts a Java program and reports its crash. The program's clock and sleeps are redirected here before it is compiled. */
public final class Shim {
    private static final PrintStream CHANNEL = new PrintStream(new FileOutputStream(FileDescriptor.err));
    private static final long ANSWER_MS = 1300;
    private static long now = Long.parseLong(System.getenv("PLAYGRADE_NOW"));

    /** Standard input. It notifies the grader before it blocks, and each line advances the clock. */
    private static final class NotifyingInput extends FileInputStream {
        NotifyingInput() { super(FileDescriptor.in); }

        @Override public int read(byte[] buffer, int offset, int length) throws IOException {
            if (available() == 0) sendReport("{\"event\":\"input\"}");
            int byteCount = super.read(buffer, offset, length);
            now += ANSWER_MS;
            return byteCount;
        }
    }

    public static void main(String[] args) throws Exception {
        System.setErr(System.out);
        System.setIn(new BufferedInputStream(new NotifyingInput()));
        Class<?> program = Class.forName(System.getProperty("playgrade.main"), false, Shim.class.getClassLoader());
        try {
            invokeMain(program, args);
        } catch (InvocationTargetException | ExceptionInInitializerError wrapper) {
            reportCrash(wrapper.getCause());
        } catch (NoSuchMethodException missing) {
            sendReport("{\"crash\":{\"cause\":\"compile\",\"detail\":\"there is no main method to start from\"}}");
            System.exit(1);
        }
    }

    private static void invokeMain(Class<?> program, String[] args) throws ReflectiveOperationException {
        Method main;
        try {
            main = program.getDeclaredMethod("main", String[].class);
        } catch (NoSuchMethodException missing) {
            main = program.getDeclaredMethod("main");
        }
        main.setAccessible(true);
        Object instance = null;
        if (!Modifier.isStatic(main.getModifiers())) {
            Constructor<?> constructor = program.getDeclaredConstructor();
            constructor.setAccessible(true);
            instance = constructor.newInstance();
        }
        main.invoke(instance, main.getParameterCount() == 0 ? new Object[0] : new Object[] {args});
    }

    private static void reportCrash(Throwable error) {
        StackTraceElement frame = findStudentFrame(error);
        String name = error.getClass().getSimpleName();
        String detail = error.getMessage() == null ? name : name + ": " + error.getMessage();
        String where = frame == null ? "" : ",\"file\":" + quoteJson(frame.getFileName()) + ",\"line\":" + frame.getLineNumber();
        if (isWindowError(error)) where += ",\"module\":\"Swing\"";
        System.out.flush();
        sendReport("{\"crash\":{\"cause\":" + quoteJson(name) + ",\"detail\":" + quoteJson(detail) + where + "}}");
        System.exit(1);
    }

    /** There is no display, which is not the program's fault. */
    private static boolean isWindowError(Throwable error) {
        for (StackTraceElement frame : error.getStackTrace()) {
            if ("java.desktop".equals(frame.getModuleName())) return true;
        }
        return false;
    }

    /** Returns the innermost of the student's frames. */
    static StackTraceElement findStudentFrame(Throwable trace) {
        for (StackTraceElement frame : trace.getStackTrace()) {
            if (isStudentFrame(frame)) return frame;
        }
        return null;
    }

    static boolean isStudentFrame(StackTraceElement frame) {
        return frame.getModuleName() == null && !frame.getClassName().startsWith("playgrade.");
    }

    static void sendReport(String json) {
        CHANNEL.print(json + "\n");
    }

    static String quoteJson(String text) {
        StringBuilder json = new StringBuilder("\"");
        for (char c : String.valueOf(text).toCharArray()) {
            if (json.length() > 1000) break;
            if (Character.isSurrogate(c)) json.append('?');
            else if (c >= ' ' && c <= '~' && c != '"' && c != '\\') json.append(c);
            else json.append("\\u").append(Integer.toHexString(0x10000 | c).substring(1));
        }
        return json.append('"').toString();
    }

    /** Each read advances the clock, so that a loop that polls it ends. */
    public static long currentTimeMillis() {
        SeededRandom.wasClockRead = true;
        return ++now;
    }

    public static long nanoTime() {
        return currentTimeMillis() * 1_000_000;
    }

    public static Clock getClock() {
        return Clock.fixed(Instant.ofEpochMilli(currentTimeMillis()), ZoneOffset.UTC);
    }

    public static Calendar getCalendar() {
        Calendar calendar = Calendar.getInstance();
        calendar.setTimeInMillis(currentTimeMillis());
        return calendar;
    }

    public static void sleep(long milliseconds, int nanoseconds) throws InterruptedException {
        sleep(milliseconds);
    }

    public static void sleep(Duration duration) throws InterruptedException {
        sleep(duration.toMillis());
    }

    public static void sleep(long milliseconds) throws InterruptedException {
        if (milliseconds < 0 || Thread.currentThread().isDaemon()) Thread.sleep(milliseconds);
        else now += milliseconds;
    }

    public static void sleep(TimeUnit unit, long count) throws InterruptedException {
        sleep(unit.toMillis(Math.max(count, 0)));
    }
}
