// expect: safe_from_entry
// flags: --level program --exclude excluded-honest-other.c
// with: excluded-honest-other.c
// Right: nothing of the excluded file runs.
#include <stdlib.h>
int d = 1;
int main(void) { return 10 / d + 10 / (rand() >= 0); }
