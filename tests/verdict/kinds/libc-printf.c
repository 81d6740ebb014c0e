// expect: proved
#include <stdio.h>
/*@ ensures \result == 0; */
int main(void) { printf("%d\n", 3); return 0; }
