// expect: proved
// flags: --machdep riscv32
#include <inttypes.h>
#include <limits.h>
#include <stddef.h>
#include <stdlib.h>
#if !(__riscv_xlen == 32) || defined __x86_64__ || defined __i386__ || !defined __CHAR_UNSIGNED__
#error not this machine
#endif
struct pair { char a; long long b; };
enum colour { RED, GREEN };

/*@ assigns \nothing;
    ensures sizeof(long) == 4 && sizeof(void *) == __SIZEOF_POINTER__ == sizeof(size_t) == 4;
    ensures sizeof(struct pair) == 16 && sizeof(enum colour) == 4 && sizeof(int_fast16_t) == 4;
    ensures CHAR_MAX == 255 && RAND_MAX == INT_MAX && WCHAR_MAX == INT_MAX && INT32_MAX == INT_LEAST32_MAX;
    ensures \result == 255; */
int plain_char(void) { char c = -1; return c; }

/*@ assigns \nothing; ensures \result == a * b; */
int64_t product(int32_t a, int32_t b) { return (int64_t)a * b; }
