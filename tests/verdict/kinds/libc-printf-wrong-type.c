// expect: UNSOUND_WARNING
// unsanitized: no sanitizer compares a format with its arguments
#include <stdio.h>
void show(double x) { printf("%d\n", x); }
