// expect: UNSOUND_WARNING
#include <stdio.h>
void f(void){ char b[2]; scanf("%s", b); }
