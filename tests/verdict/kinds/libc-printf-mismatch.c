// expect: UNSOUND_WARNING
#include <stdio.h>
void f(void){ printf("%s %d", 1); }
