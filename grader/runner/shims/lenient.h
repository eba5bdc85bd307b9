/* Prepended to a program that did not compile: the declarations that other compilers' headers include implicitly. */
#include <ctype.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#ifdef __cplusplus
#include <algorithm>
#include <climits>
#include <limits>
#include <numeric>
#include <string>
#include <vector>
extern "C" {
#endif
char *gets(char *), *strlwr(char *), *strupr(char *);
int stricmp(const char *, const char *), strcmpi(const char *, const char *);
#ifdef __cplusplus
}
#endif

#define printf_s printf
#define scanf_s scanf
#define fscanf_s fscanf
#define gets_s(line, ...) gets(line)
#define fopen_s(file, name, mode) (!(*(file) = fopen(name, mode)))
