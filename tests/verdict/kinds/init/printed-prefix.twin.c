// Corrected: the three cells are written, or a shorter string is.
#include <stdio.h>

void prefix(void) { char b[8]; b[0] = 'a'; b[1] = 'b'; b[2] = 'c'; printf("%.3s", b); }
void shorter(void) { char b[8]; b[0] = 'a'; b[1] = 0; printf("%.3s", b); }
