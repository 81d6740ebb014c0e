// expect: UNSOUND_WARNING
#include <stdio.h>
void f(int x){ char b[2]; sprintf(b, "%d", x); }
