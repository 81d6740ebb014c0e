// expect: UNSOUND_WARNING
#include <stdio.h>
void f(void){ char c; scanf("%s", &c); }
