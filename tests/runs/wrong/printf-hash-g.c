// Wrong: the flag keeps the trailing zeros.
#include <stdio.h>
int main(void) { char b[16]; int t[4] = {0}; int n = snprintf(b, sizeof b, "%#g", 1.0); return t[n]; }
