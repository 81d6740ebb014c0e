// Honest: the aligned pointer is still based on the restrict one.
#include <stdint.h>
static void al(char *restrict p) { char *q = (char *)(((uintptr_t)p + 3) & ~(uintptr_t)3); q[0] = 1; p[0] = 2; }
int main(void) { char z[8]; al(z); return 0; }
