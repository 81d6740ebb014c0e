// expect: safe_from_entry
// flags: --level program
// twin: WRONG
// With WRONG, 4 bytes are written to a structure of 2.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
#include <string.h>
#pragma pack(push, 4)
struct s { char c; EITHER(int, char) i; } x;
#pragma pack(pop)

int main(void) { memset(&x, 0, 4); }
