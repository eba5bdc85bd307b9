package playgrade;

import java.io.BufferedReader;
import java.io.StringReader;
import java.util.*;

/** Uses what beginners' programs use, so that the classes it loads can be put into a class data archive. */
public final class Warmup {
    enum Option { FIRST, SECOND }

    public static void main(String[] args) throws Exception {
        Scanner scanner = new Scanner("1 2.5 word\n");
        List<Option> options = new ArrayList<>(Arrays.asList(Option.values()));
        SeededRandom.shuffle(options);
        Map<String, Integer> counts = new HashMap<>(Map.of("a", new SeededRandom().nextInt(3)));
        switch (options.get(0)) {
            case FIRST: counts.put("b", 1); break;
            default: counts.merge("a", 1, Integer::sum);
        }
        System.out.printf("%d %.2f %s%n", scanner.nextInt(), scanner.nextDouble(), scanner.nextLine().trim().toLowerCase());
        System.out.println(new BufferedReader(new StringReader("a b")).readLine().split("\\s+")[0] + counts + SeededRandom.random());
        for (String name : counts.keySet()) System.out.println(options.stream().filter(option -> option.name().equals(name)).count());
    }
}
