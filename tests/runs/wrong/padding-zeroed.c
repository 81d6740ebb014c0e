// Wrong: an initialiser does not fix the padding.
#include <string.h>
#include <assert.h>
struct S { char c; int i; };
int main(void) { struct S a = {1, 2}, b = {1, 2}; assert(memcmp(&a, &b, sizeof a) == 0); return 0; }
