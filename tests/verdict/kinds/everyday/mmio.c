// expect: proved
// flags: --valid-range 0x40004400-0x400047ff
#include <stdint.h>
#define SR (*(volatile uint32_t *)0x40004400u)
/*@ requires \valid((volatile uint32_t *)0x40004400u); assigns \nothing; */
uint32_t rd(void) { return SR; }
int main(void) { return rd() & 1; }
