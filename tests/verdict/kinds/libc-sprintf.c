// expect: UNSOUND_WARNING
#include <stdio.h>
void f(double x){ char b[2]; sprintf(b, "%f", x); }
