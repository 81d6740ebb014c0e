// expect: safe_from_entry
// flags: --level program
// twin: WRONG
// With WRONG, the product overflows for a large result of memcmp.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
#include <__fc_builtin.h>
#include <string.h>
int main(void)
{
    char a[1] = { (char)Frama_C_interval(1, 9) }, b[1] = { 5 };
    return EITHER(memcmp(a, b, 1) > 0, memcmp(a, b, 1) * 65536);
}
