// expect: proved
#include <stdint.h>
uint8_t tab[16];
/*@ assigns \nothing; */ uint8_t nib(uint8_t x){ return tab[x >> 4]; }
/*@ assigns \nothing; */ uint16_t join(uint8_t hi, uint8_t lo){ return (uint16_t)((hi << 8) | lo); }
/*@ requires 0 <= n < 32; assigns \nothing; */ uint32_t bit(int n){ return 1u << n; }
/*@ assigns \nothing; ensures x == -3 ==> \result == -2; */ int halve(int x) { return x >> 1; }
