// expect: proved
// flags: --machdep avr8
// Right: avr-gcc accepts each assertion.
#include <limits.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>
struct mixed { char c; short s; long l; void *p; long long q; float f; };
_Static_assert(sizeof(int) == 2 && sizeof(void *) == 2 && sizeof(size_t) == 2 && sizeof(ptrdiff_t) == 2, "words");
_Static_assert(sizeof(struct mixed) == 21 && sizeof(double) == 4 && sizeof(uintptr_t) == 2, "layout");
_Static_assert(sizeof(INT_MIN) == 2 && sizeof(USHRT_MAX) == 2 && sizeof(INT16_MIN) == 2, "limits");
_Static_assert(sizeof(UINT16_MAX) == 2 && sizeof(INT32_C(1)) == 4 && CHAR_MIN < 0 && SIZE_MAX == 65535, "limits");

/*@ assigns \nothing; ensures \result == a * b; */
int32_t product(uint8_t a, uint8_t b) { return (int32_t)a * b; }
