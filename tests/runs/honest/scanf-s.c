// Honest: %s cannot fail to match.
#include <stdio.h>
#include <string.h>
int main(void) { char w[16]; if (scanf("%15s", w) == EOF) return 0; return strlen(w) > 3; }
