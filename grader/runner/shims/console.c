/* Linked into each C and C++ program: the library functions that it may expect from Windows. Every name is weak. */
#define _GNU_SOURCE
#include <ctype.h>
#include <dlfcn.h>
#include <stdio.h>
#include <strings.h>
#include <unistd.h>
#ifdef __linux__
#include <stdio_ext.h>
#define fpurge __fpurge
#endif
#define WEAK __attribute__((weak))

/* On Windows, flushing the input drops the rest of the line. */
WEAK int fflush(FILE *stream) {
    if (stream == stdin) return fpurge(stdin), 0;
    static int (*real)(FILE *);
    if (!real) real = (int (*)(FILE *))dlsym(RTLD_NEXT, "fflush");
    return real(stream);
}

/* A key is the first of a line. As on Windows, it comes from the keyboard and not from what scanf has left. */
static int read_key(void) {
    char line[4096];
    fflush(stdout);
    if (read(0, line, sizeof line) < 1) return EOF;
    return *line == '\n' ? '\r' : *line;
}
WEAK int getch(void) { return read_key(); }
WEAK int getche(void) { return read_key(); }
WEAK int _getch(void) { return read_key(); }
WEAK int _getche(void) { return read_key(); }
WEAK void clrscr(void) { putchar('\n'); }
WEAK void Sleep(unsigned long milliseconds) { usleep(milliseconds * 1000); }

WEAK int stricmp(const char *one, const char *other) { return strcasecmp(one, other); }
WEAK int strcmpi(const char *one, const char *other) { return strcasecmp(one, other); }

static char *convert_case(char *text, int (*change)(int)) {
    for (char *letter = text; *letter; letter++) *letter = change((unsigned char)*letter);
    return text;
}
WEAK char *strlwr(char *text) { return convert_case(text, tolower); }
WEAK char *strupr(char *text) { return convert_case(text, toupper); }
