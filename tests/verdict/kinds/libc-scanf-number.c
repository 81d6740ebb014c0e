// expect: proved
#include <stdio.h>
void skip(void) { int n; char c; scanf("%d %c", &n, &c); }
