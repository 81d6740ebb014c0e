// Wrong: an array of characters may lie at any address.
#include <stdint.h>
extern char buf[7];
int main(void) { int t[1] = {0}; return t[(uintptr_t)buf & 3]; }
