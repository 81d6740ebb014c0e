// expect: UNSOUND_WARNING
// flags: --level safety --no-cross-check
// unsanitized: no sanitizer compares a format with its arguments
// says: argument 2 of printf has the type int, where the format asks for an integer of 64 bits
// says: argument 3 of fprintf has the type enum colour, where the format asks for a double
// says: argument 4 of snprintf has the type long, where the format asks for an integer of 32 bits
// says: argument 2 of printf has the type int *, where the format asks for a pointer to an integer of 8 bits
// says: argument 2 of scanf has the type long *, where the format asks for a pointer to an integer of 32 bits
// says: argument 3 of sscanf has the type double *, where the format asks for a pointer to a float
// Wrong: each argument has another type than its conversion (C17 7.21.6.1p9, 7.21.6.2p10).
#include <stdio.h>
enum colour { RED, GREEN };

void constant(void) { printf("%lld %s\n", 1, "a"); }
void colour(enum colour c) { fprintf(stdout, "%f\n", c); }
void star(void) { char b[8]; int n = snprintf(b, sizeof b, "%*d", 2L, 1); }
void text(void) { int zero = 0; printf("%s\n", &zero); }
void wide(void) { long n; scanf("%d", &n); }
void single(void) { double x; sscanf("1", "%f", &x); }
