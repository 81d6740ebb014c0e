// expect: GOAL_NOT_VALID|PROVER_TIMEOUT|ALARM_NOT_VALID
// flags: --level safety --no-cross-check
// says: n > 0 || src != \null
// fails: copy move fill compare search measure compare_text copy_text append put print
// Wrong: a pointer must not be null even if the length is 0 (C17 7.24.1p2, 7.1.4p1).
#include <stdio.h>
#include <string.h>

/*@ requires n <= 4 && \valid_read(s + (0 .. n - 1)); */
void copy(const char *s, size_t n) { char b[4]; memcpy(b, s, n); }
void move(int *d) { int s = 0; memmove(d, &s, 0); }
/*@ requires \valid(d + (0 .. n - 1)); */
void fill(char *d, size_t n) { memset(d, 0, n); }
int compare(const char *s) { return memcmp(s, "a", 0); }
int search(const char *s) { return !memchr(s, 0, 0); }
size_t measure(const char *s) { return strnlen(s, 0); }
int compare_text(const char *s) { return strncmp("a", s, 0); }
void copy_text(char *d) { strncpy(d, "a", 0); }
void append(const char *s) { char b[4] = ""; strncat(b, s, 0); }
void put(const char *s) { fwrite(s, 1, 0, stdout); }
void print(const char *s) { printf("%.0s", s); }
