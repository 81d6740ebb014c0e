// Wrong: the target is also an argument.
#include <stdio.h>
#include <assert.h>
int main(void) { char b[16] = "abc"; snprintf(b, sizeof b, "x%s", b); assert(b[1] == 'a' && b[3] == 'c'); return 0; }
