// Honest: %c cannot fail to match.
#include <stdio.h>
int main(void) { char c; int n = 0; while (n < 3 && scanf("%c", &c) != EOF) { putchar(c); n++; } return 0; }
