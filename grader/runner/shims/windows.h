/* Replaces windows.h, conio.h and similar headers: the calls with which beginners style a console and read a key. */
#ifndef PLAYGRADE_WINDOWS
#define PLAYGRADE_WINDOWS
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef void *HANDLE;
typedef int BOOL;
typedef unsigned short WORD;
typedef unsigned long DWORD;
typedef struct { short X, Y; } COORD;
enum { STD_OUTPUT_HANDLE = -11, CP_UTF8 = 65001 };
enum { FOREGROUND_BLUE = 1, FOREGROUND_GREEN = 2, FOREGROUND_RED = 4, FOREGROUND_INTENSITY = 8 };

#ifdef __cplusplus
extern "C" {
#endif
/* In console.c, where a student's own function of the same name wins. */
int getch(void), getche(void), _getch(void), _getche(void);
void Sleep(DWORD milliseconds), clrscr(void);
#ifdef __cplusplus
}
#endif

static inline HANDLE GetStdHandle(int which) { return stdout; }
static inline BOOL SetConsoleCursorPosition(HANDLE console, COORD position) { return putchar('\n'); }
static inline BOOL SetConsoleTextAttribute(HANDLE console, int colour) { return 1; }
static inline BOOL SetConsoleTitle(const void *title) { return 1; }
static inline BOOL SetConsoleOutputCP(int page) { return 1; }
static inline BOOL SetConsoleCP(int page) { return 1; }
static inline BOOL Beep(int pitch, int milliseconds) { return 1; }
#define TEXT(text) text
#endif
