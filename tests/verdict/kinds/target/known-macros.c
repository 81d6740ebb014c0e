// expect: proved
// flags: --machdep arm32
#ifndef __KNOWN_MACROS_H__
#define __KNOWN_MACROS_H__
#include <stdint.h>
#define _MY_OPTION 1
#endif

#if defined(_MSC_VER) && _SOME_SDK > 3 || defined __cplusplus || defined __AVX2__ || !_MY_OPTION
int other;
#ifdef __NOT_REACHED__
int never;
#endif
#endif

#if __NEVER_HEARD_OF__
#error only an error
#endif

/*@ assigns \nothing; ensures \result == 1; */
int f(void)
{
#if defined(__GNUC__) && __GNUC__ >= 4 && UINTPTR_MAX == 0xffffffff && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
    return 1;
#elif __SOME_COMPILER__
    return 2;
#endif
}
#ifdef PROJECT_OPTION
int option;
#endif
