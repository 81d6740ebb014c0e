/*@ axiomatic Weights {
      logic integer weight(integer x) reads \nothing;
      axiom light: \forall integer x; weight(x) <= x;
    } */

// @ lemma nearly: 1 < 2;

/*@ assigns \nothing; ensures 0 <= \result < 1024; */
int adc_read(void);

/*@ assigns \nothing; ensures 0 <= \result < 5120; */
int millivolts(void) { return 5 * adc_read(); }

/*@ assigns \nothing; */
void wait_for(int n) {
  /*@ loop assigns n; */
  while (n > 0) n--;
}

void relax(void) {
  __asm__ volatile("nop");
  __asm__ volatile("nop");
}
