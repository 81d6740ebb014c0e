// Honest: a stream that has ended gives no more.
#include <stdio.h>
#include <assert.h>
int main(void) { int c = getchar(); if (c == EOF && feof(stdin)) assert(getchar() == EOF); return 0; }
