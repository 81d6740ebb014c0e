// expect: proved
#include <stdio.h>
void show(int x) { printf("%x\n", x); }
