// Honest: a narrow bit-field is promoted to int.
#include <stdio.h>
#include <stdint.h>
struct P { uint64_t kind : 4, rest : 60; };
int main(void) { struct P p = {1, 2}; printf("%d\n", p.kind); return 0; }
