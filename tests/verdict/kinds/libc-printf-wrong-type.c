// expect: UNSOUND_WARNING
#include <stdio.h>
void show(double x) { printf("%d\n", x); }
