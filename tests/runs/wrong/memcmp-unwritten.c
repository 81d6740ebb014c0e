// Wrong: memcmp may read on after the first difference.
#include <string.h>
int main(void) { char a[4], b[4] = {0}; a[0] = 1; return memcmp(a, b, 4) > 0; }
