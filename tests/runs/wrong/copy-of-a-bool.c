// Wrong: it reads a _Bool that holds 2.
#include <string.h>
void copy(_Bool *to, _Bool *from) { *to = *from; }
int main(void) { _Bool a, b; memset(&a, 2, 1); copy(&b, &a); return 0; }
