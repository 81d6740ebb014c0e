// expect: proved
// Ordinary uses of the functions on strings, characters, numbers and streams.
#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/*@ assigns \nothing; ensures \result == 7; */
size_t greeting(void) { char b[8]; strcpy(b, "hello"); strcat(b, "!!"); return strlen(b); }

/*@ requires valid_read_string(s) && \valid(d + (0 .. 15)) && \separated(d + (0 .. 15), s + (0 .. strlen(s)));
    assigns d[0 .. 15]; ensures valid_string(d); */
void name(char *d, const char *s) { strncpy(d, s, 15); d[15] = 0; }

/*@ requires valid_read_string(s) && \valid(d + (0 .. 15)) && \separated(d + (0 .. 15), s + (0 .. strlen(s)));
    assigns d[0 .. 15]; ensures strlen(d) <= 15 && \result == \old(strlen(s)); */
size_t clip(char *d, const char *s) { return strlcpy(d, s, 16); }

/*@ requires valid_read_string(s); assigns \nothing; ensures \result <= strlen(s); */
size_t value_length(const char *s) { const char *p = strchr(s, '='); return p ? strlen(p + 1) : 0; }

/*@ requires valid_read_string(s); assigns \nothing; ensures \result >= 0; */
int suffix(const char *s) { const char *p = strrchr(s, '.'); return p ? *p : 0; }

/*@ requires valid_read_string(s); assigns \nothing; ensures \result >= 0; */
long number(const char *s) { char *end; long n = strtol(s, &end, 10); return *end || n < 0 ? 0 : n; }

/*@ requires valid_read_string(s); assigns \nothing; ensures \result >= 0; */
long plain_number(const char *s) { long n = strtol(s, NULL, 0); return n < 0 ? 0 : n; }

/*@ assigns \nothing; ensures \result >= 0; */
int level(void) { const char *s = getenv("LEVEL"); int n = s ? atoi(s) : 0; return n < 0 ? 0 : n; }

/*@ assigns \nothing; ensures -1 <= \result <= 9; */
int digit(unsigned char c) { return isdigit(c) ? c - '0' : -1; }

/*@ requires a >= 0 && b > 0; assigns \nothing; ensures \result == a % b; */
int rest(int a, int b) { div_t d = div(a, b); return d.rem; }

/*@ requires valid_read_string(s); assigns \nothing; ensures \result >= 0; */
int scanned(const char *s) { int n; return sscanf(s, "%d", &n) == 1 && n > 0 ? n : 0; }

/*@ assigns \nothing; ensures \result < 12; */
size_t width(int n) { char b[12]; snprintf(b, sizeof b, "%d", n); return strlen(b); }

/*@ requires \valid(f); ensures \result < 32; */
size_t line(FILE *f) { char b[32]; return fgets(b, sizeof b, f) ? strlen(b) : 0; }

/*@ requires \valid(f); ensures \result >= 0; */
int record(FILE *f) { int r[4]; return fread(r, sizeof(int), 4, f) == 4 && r[3] > 0 ? r[3] : 0; }

void complain(int code) { fprintf(stderr, "%s\n", strerror(code)); fputs("bye\n", stdout); fflush(stdout); }

/*@ requires valid_string(s); */
void words(char *s) { char *w = strtok(s, " "); if (w) w = strtok(NULL, " "); if (w) puts(w); }

/*@ requires \is_finite(x); assigns \nothing; ensures \result >= 0; */
double magnitude(double x) { return sqrt(fabs(x)); }

/*@ assigns \nothing; ensures \result >= 0; */
long now(void) { long t = time(NULL); return t < 0 ? 0 : t; }
