// expect: safe
// flags: --level safety
volatile unsigned reg; unsigned n;
/*@ terminates \false; assigns n; ensures \false; */
int main(void) {
  /*@ loop assigns n; */
  while (1) { if (reg & 1u) n++; }
}
