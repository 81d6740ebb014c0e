// expect: safe
// flags: --level safety
volatile unsigned status;
unsigned events;
/*@ terminates \false; assigns events; ensures \false; */
int main(void) {
  /*@ loop assigns events; */
  while (1) { if (status & 1u) events++; }
}
