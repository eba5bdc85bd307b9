package playgrade;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** Replaces a program's generators: seeds, logs and steers each draw. The real draw is always made first. */
public final class SeededRandom extends Random {
    private static final int MAX_DRAW_COUNT = 5000, MAX_OPTION_COUNT = 1000;
    private static final Random ENTROPY = new Random(Long.parseLong(System.getenv("PLAYGRADE_SEED")));
    private static final boolean DESCRIBES_OPTIONS = !System.getenv("PLAYGRADE_DESCRIBE").isEmpty();
    private static final SeededRandom SHARED = new SeededRandom();
    /** One rule a line: site, size, repeat flag and picks, separated by tabs. Empty means any, or unchanged. */
    private static final String[] RULES = System.getenv("PLAYGRADE_RULES").split("\n");
    private static final int[] RULE_USE_COUNTS = new int[RULES.length];
    private static int drawCount;
    static boolean wasClockRead;

    private Random real; // set by Random's constructor, through setSeed
    private boolean ownSeed;

    public SeededRandom() {
        this(ENTROPY.nextLong());
        ownSeed = false;
    }

    public SeededRandom(long seed) {
        super(seed);
    }

    public static SeededRandom current() { return SHARED; }
    public static double random() { return SHARED.nextDouble(); }
    public static void shuffle(List<?> list) { shuffle(list, SHARED); }

    @Override public void setSeed(long seed) {
        super.setSeed(seed);
        real = new Random(seed);
        ownSeed = !wasClockRead || Math.abs(seed) < 1_000_000_000L;
    }

    @Override public int nextInt(int bound) { return drawIndex("nextInt", 0, bound, real.nextInt(bound)); }
    @Override public boolean nextBoolean() { return drawIndex("nextBoolean", 0, 2, real.nextBoolean() ? 1 : 0) == 1; }
    @Override public double nextDouble() { return drawFraction(real.nextDouble()); }
    @Override public float nextFloat() { return Math.min((float) drawFraction(real.nextFloat()), Math.nextDown(1f)); }
    @Override public int nextInt() { return real.nextInt(); }
    @Override public long nextLong() { return real.nextLong(); }

    public int nextInt(int origin, int bound) {
        return origin + drawIndex("nextInt", origin, bound - origin, real.nextInt(bound - origin));
    }

    public static <T> void shuffle(List<T> list, Random generator) {
        if (!(generator instanceof SeededRandom)) {
            Collections.shuffle(list, generator);
            return;
        }
        SeededRandom seeded = (SeededRandom) generator;
        List<T> before = new ArrayList<>(list);
        List<Integer> order = new ArrayList<>();
        for (int i = 0; i < before.size(); i++) order.add(i);
        Collections.shuffle(order, seeded.real);
        String stack = getCallChain();
        order = steerOrder(order, takePick(getSite(stack), order.size()));
        List<String> options = new ArrayList<>();
        if (DESCRIBES_OPTIONS && before.size() <= MAX_OPTION_COUNT) for (T item : before) options.add(Shim.quoteJson(describeValue(item, 3)));
        seeded.logDraw("shuffle", stack, order.size(), order, ",\"options\":" + options);
        for (int i = 0; i < before.size(); i++) list.set(i, before.get(order.get(i)));
    }

    /** Returns the requested indexes at their positions, with the others in the order of real. */
    private static List<Integer> steerOrder(List<Integer> real, String requested) {
        if (!requested.startsWith("[")) return real;
        String[] indexes = requested.substring(1).split(",");
        List<Integer> rest = new ArrayList<>(real), order = new ArrayList<>();
        for (String index : indexes) if (!index.isEmpty() && !rest.remove(Integer.valueOf(index))) return real;
        if (indexes.length > real.size()) return real;
        for (int i = 0; i < real.size(); i++) {
            order.add(i < indexes.length && !indexes[i].isEmpty() ? Integer.valueOf(indexes[i]) : rest.remove(0));
        }
        return order;
    }

    private int drawIndex(String call, int low, int size, int pick) {
        if (isUnlogged()) return pick;
        String stack = getCallChain(), requested = takePick(getSite(stack), size);
        double value = parsePick(requested);
        if (requested.contains(".") && value >= 0 && value <= 1) pick = Math.min((int) (value * size), size - 1);
        else if (!requested.contains(".") && value >= 0 && value < size) pick = (int) value;
        List<String> options = new ArrayList<>();
        if (DESCRIBES_OPTIONS && size <= MAX_OPTION_COUNT) for (int i = 0; i < size; i++) options.add("\"" + (low + i) + "\"");
        logDraw(call, stack, size, pick, ",\"low\":" + low + ",\"options\":" + options);
        return pick;
    }

    private double drawFraction(double pick) {
        if (isUnlogged()) return pick;
        String stack = getCallChain();
        double value = parsePick(takePick(getSite(stack), 0));
        if (value >= 0 && value < 1) pick = value;
        logDraw("random", stack, 0, pick, "");
        return pick;
    }

    private static boolean isUnlogged() {
        return drawCount >= MAX_DRAW_COUNT && RULES[0].isEmpty();
    }

    private static double parsePick(String requested) {
        return requested.isEmpty() || requested.startsWith("[") ? -1 : Double.parseDouble(requested);
    }

    private static String takePick(String site, int size) {
        for (int i = 0; i < RULES.length && !RULES[i].isEmpty(); i++) {
            String[] rule = RULES[i].split("\t", -1);
            if ((rule[0].isEmpty() || rule[0].equals(site)) && (rule[1].isEmpty() || rule[1].equals("" + size))) {
                int count = rule.length - 3, useIndex = rule[2].isEmpty() ? RULE_USE_COUNTS[i]++ : RULE_USE_COUNTS[i]++ % count;
                return useIndex < count ? rule[3 + useIndex] : "";
            }
        }
        return "";
    }

    /** Returns the student's frames, innermost first and with recursion folded, as "file:line:0 < ...". */
    private static String getCallChain() {
        List<String> methods = new ArrayList<>(), sites = new ArrayList<>();
        StackTraceElement[] frames = new Throwable().getStackTrace();
        for (int i = frames.length - 1; i >= 0; i--) {
            if (!Shim.isStudentFrame(frames[i])) continue;
            String method = frames[i].getClassName() + "." + frames[i].getMethodName();
            int foldedCount = methods.indexOf(method) + 1;
            methods.subList(0, foldedCount).clear();
            sites.subList(0, foldedCount).clear();
            methods.add(0, method);
            sites.add(0, frames[i].getFileName() + ":" + frames[i].getLineNumber() + ":0");
        }
        return String.join(" < ", sites);
    }

    private static String getSite(String stack) {
        int end = stack.indexOf(" < ");
        return end < 0 ? stack : stack.substring(0, end);
    }

    private void logDraw(String call, String stack, int size, Object pick, String more) {
        if (drawCount >= MAX_DRAW_COUNT) return;
        Shim.sendReport("{\"draws\":[{\"index\":" + drawCount++ + ",\"call\":\"" + call + "\",\"site\":" + Shim.quoteJson(getSite(stack))
                + ",\"stack\":" + Shim.quoteJson(stack)
                + ",\"size\":" + size + ",\"pick\":" + pick + ",\"own_seed\":" + ownSeed + more + "}]}");
    }

    /** None of the student's code runs, so their objects show their fields. */
    private static String describeValue(Object item, int depth) {
        if (item == null || item instanceof String || item instanceof Number || item instanceof Character) return "" + item;
        if (item instanceof Enum) return ((Enum<?>) item).name();
        List<String> parts = new ArrayList<>();
        if (depth > 0 && item.getClass().isArray()) {
            for (int i = 0; i < Math.min(java.lang.reflect.Array.getLength(item), 16); i++) {
                parts.add(describeValue(java.lang.reflect.Array.get(item, i), depth - 1));
            }
            return parts.toString();
        }
        for (Field field : item.getClass().getDeclaredFields()) {
            try {
                if (depth > 0 && !Modifier.isStatic(field.getModifiers()) && !field.isSynthetic() && field.trySetAccessible()) {
                    parts.add(field.getName() + "=" + describeValue(field.get(item), depth - 1));
                }
            } catch (IllegalAccessException closed) {
                continue;
            }
        }
        return item.getClass().getSimpleName() + "(" + String.join(", ", parts) + ")";
    }
}
