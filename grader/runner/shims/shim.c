/* Linked into each C and C++ program: a clock that starts from the run's seed, and sleeps that take no time.
   Every name is weak, so a student's own function of that name wins. */
#include <termios.h>
#define WEAK __attribute__((weak))
#define BILLION 1000000000LL
#define ANSWER_NANOSECONDS 2300000000LL

/* Declared by hand, since the prototypes in time.h vary. */
struct timestamp { long seconds, fraction; };
extern char *getenv(const char *);
extern unsigned long long strtoull(const char *, char **, int);

int playgrade_was_entropy_read; /* the clock, or a random device: a seed may derive from it */
static unsigned long long entropy;
static long long started, elapsed; /* nanoseconds */
static unsigned char last_line_count;

/* Since the last call. The grader counts the lines that it sends in one of the terminal's settings. */
static unsigned char count_new_lines(void) {
    struct termios modes;
    if (tcgetattr(0, &modes)) return 0;
    unsigned char lines = modes.c_cc[VQUIT] - last_line_count;
    last_line_count = modes.c_cc[VQUIT];
    return lines;
}

__attribute__((constructor(101))) static void initialize_clock(void) {
    entropy = strtoull(getenv("PLAYGRADE_SEED"), 0, 10);
    started = strtoull(getenv("PLAYGRADE_NOW"), 0, 10) * 1000000;
    count_new_lines();
}

/* Each read advances the clock, so that a loop that polls it ends. So does each line of input:
   srand(time(0)) before every draw then gives a new draw in each round, and the same one twice within it. */
static long long read_clock(void) {
    playgrade_was_entropy_read = 1;
    return started + (elapsed += 1000000 + count_new_lines() * ANSWER_NANOSECONDS);
}

static int store_time(struct timestamp *out, long unit) {
    long long time = read_clock();
    out->seconds = time / BILLION;
    out->fraction = time % BILLION / unit;
    return 0;
}

WEAK long time(long *out) {
    long seconds = read_clock() / BILLION;
    return out ? *out = seconds : seconds;
}
WEAK long clock(void) { return (read_clock() - started) / 1000 + entropy % 1000; }
WEAK int clock_gettime(int which, struct timestamp *out) { return store_time(out, 1); }
WEAK int gettimeofday(struct timestamp *out, void *zone) { return store_time(out, 1000); }
WEAK int getpid(void) { return playgrade_was_entropy_read = 1, 1000 + started / 1000000 % 30000; }

WEAK unsigned sleep(unsigned seconds) { elapsed += seconds * BILLION; return 0; }
WEAK int usleep(unsigned microseconds) { elapsed += microseconds * 1000LL; return 0; }
WEAK int nanosleep(const struct timestamp *span, void *left) { elapsed += span->seconds * BILLION + span->fraction; return 0; }

/* SplitMix64 */
WEAK unsigned arc4random(void) {
    playgrade_was_entropy_read = 1;
    unsigned long long mixed = entropy += 0x9E3779B97F4A7C15ULL;
    mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9ULL;
    mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EBULL;
    return (mixed ^ mixed >> 31) >> 32;
}
WEAK unsigned arc4random_uniform(unsigned bound) { return (unsigned long long)arc4random() * bound >> 32; }

/* std::random_device::_M_getval, in libstdc++ */
WEAK unsigned _ZNSt13random_device9_M_getvalEv(void *device) { return arc4random(); }
