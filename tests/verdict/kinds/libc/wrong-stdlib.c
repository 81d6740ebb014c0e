// expect: GOAL_NOT_VALID|PROVER_TIMEOUT|PROPERTY_DISPROVED
// says: bad_digits
// says: bad_divisor
// says: bad_room
// says: bad_null
// says: bad_character
// says: bad_unscanned
// says: bad_width
// says: bad_characters
// says: bad_size
// says: bad_stream
// Wrong: each function misuses a function of stdlib.h, stdio.h or ctype.h.
#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

int bad_digits(void) { char d[2] = { '1', '2' }; return atoi(d); }
int bad_divisor(int a, int b) { div_t r = div(a, b); return 0; }
void bad_room(void) { wchar_t w[2]; mbstowcs(w, "hello world", 10); }
void bad_null(void) { char *end = 0; strtoimax(0, &end, 10); }
int bad_character(char c) { return isalpha(c); }
int bad_unscanned(void) { int n; scanf("%d", &n); return n; }
void bad_width(void) { char b[4]; scanf("%4s", b); }
void bad_characters(void) { char c; scanf("%5c", &c); }
void bad_size(int n) { char b[4]; snprintf(b, 8, "%d", n); }
void bad_stream(void) { FILE *f = fopen("log", "w"); fprintf(f, "x"); }
