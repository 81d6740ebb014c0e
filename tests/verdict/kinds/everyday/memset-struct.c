// expect: proved
#include <string.h>
struct c { int a; unsigned char b; };
/*@ requires \valid(p); assigns *p; ensures p->a == 0 && p->b == 0; */
void z(struct c *p) { memset(p, 0, sizeof *p); }
