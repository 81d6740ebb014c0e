// expect: safe_from_entry
// flags: --level program --timeout 0.3
// Right: at most 32 of the 32 bytes are counted, on any of 2^32 paths.
#include "__fc_builtin.h"
int main(void) {
  unsigned char marks[33] = {0}, odd = 0, even = 0;
  for (int i = 0; i < 32; i++) if (Frama_C_interval(0, 255) & 1) odd++; else even++;
  return marks[odd + even];
}
