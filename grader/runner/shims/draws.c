/* Linked into each C and C++ program: seeds, logs and steers rand(). A student's own function of that name wins. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <execinfo.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#define WEAK __attribute__((weak))

enum { CHANNEL = 3, MAX_DRAW_COUNT = 5000, MAX_RULE_COUNT = 256, MAX_STACK_DEPTH = 64, SITE_BYTES = 32 };

/* A line of PLAYGRADE_RULES has a site, a size, a repeat flag and then picks, separated by tabs. */
static struct rule { char *site, *size, *repeats, *picks, *next; } rules[MAX_RULE_COUNT];
static int rule_count, draw_count, is_traced, has_own_seed = 1;
static int (*real_rand)(void);
static void (*real_srand)(unsigned);
extern int playgrade_was_entropy_read;

__attribute__((constructor(102))) static void read_rules(void) {
    real_rand = (int (*)(void))dlsym(RTLD_NEXT, "rand");
    real_srand = (void (*)(unsigned))dlsym(RTLD_NEXT, "srand");
    is_traced = *getenv("PLAYGRADE_TRACE");
    char *text = strdup(getenv("PLAYGRADE_RULES"));
    /* Any steering reseeds a program that never calls srand. */
    if (*text) real_srand(strtoull(getenv("PLAYGRADE_SEED"), 0, 10));
    for (char *line; (line = strsep(&text, "\n")) && *line && rule_count < MAX_RULE_COUNT;) {
        struct rule *rule = &rules[rule_count];
        rule->site = strsep(&line, "\t"), rule->size = strsep(&line, "\t"), rule->repeats = strsep(&line, "\t");
        rule->picks = rule->next = line;
        rule_count += *rule->site || *rule->size;
    }
}

/* Writes the program's frames, innermost first, as offsets into its code. A repeated frame ends a recursion. */
static __attribute__((noinline)) void format_stack(char *stack) {
    void *frames[MAX_STACK_DEPTH];
    int depth = backtrace(frames, MAX_STACK_DEPTH), length = 0;
    long offsets[MAX_STACK_DEPTH];
    Dl_info program, frame;
    dladdr(&rule_count, &program);
    while (depth-- > 2) { /* the two innermost are this function and rand */
        if (!dladdr(frames[depth], &frame) || frame.dli_fbase != program.dli_fbase) continue;
        long offset = (char *)frames[depth] - (char *)program.dli_fbase;
        int index = 0;
        while (index < length && offsets[index] != offset) index++;
        offsets[index] = offset;
        length = index + 1;
    }
    for (*stack = 0; length--;) stack += sprintf(stack, "%#lx%s", offsets[length], length ? " < " : "");
}

static int steer_pick(const char *site, int pick) {
    for (struct rule *rule = rules; rule < rules + rule_count; rule++) {
        if ((*rule->site && strcmp(rule->site, site)) || (*rule->size && atoll(rule->size) != RAND_MAX + 1LL)) continue;
        char *text = rule->next ? rule->next : *rule->repeats ? rule->picks : "", *tab = strchr(text, '\t');
        rule->next = tab ? tab + 1 : 0;
        if (*text < '0' || *text > '9') return pick;
        double value = atof(text);
        if (text[1] == '.') return value > 1 ? pick : value == 1 ? RAND_MAX : value * (RAND_MAX + 1.0);
        return value > RAND_MAX ? pick : value;
    }
    return pick;
}

WEAK int rand(void) {
    int pick = real_rand(), is_logged = is_traced && draw_count < MAX_DRAW_COUNT;
    if (!is_logged && !rule_count) return pick;
    char stack[MAX_STACK_DEPTH * SITE_BYTES], site[SITE_BYTES] = "";
    format_stack(stack);
    sscanf(stack, "%31s", site);
    pick = steer_pick(site, pick);
    if (is_logged) {
        dprintf(CHANNEL,
                "{\"draws\":[{\"index\":%d,\"call\":\"rand\",\"site\":\"%s\",\"size\":%lld,\"pick\":%d,\"low\":0,"
                "\"own_seed\":%s,\"stack\":\"%s\"}]}\n",
                draw_count++, site, RAND_MAX + 1LL, pick, has_own_seed ? "true" : "false", stack);
    }
    return pick;
}

WEAK void srand(unsigned seed) {
    has_own_seed = !playgrade_was_entropy_read;
    real_srand(seed);
}
