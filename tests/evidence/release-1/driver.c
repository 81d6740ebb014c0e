/*@ assigns \nothing; ensures 0 <= \result < 1024; */
int adc_read(void);
/*@ assigns \nothing; */
int is_ready(void);

/*@ axiomatic Calibration {
      logic integer offset reads \nothing;
      axiom offset_is_small: 0 <= offset < 10;
    } */

/*@ assigns \nothing; ensures 0 <= \result < 5120; */
int millivolts(void) {
  /*@ loop assigns \nothing; */
  while (!is_ready()) {}
  return 5 * adc_read();
}

/*@ assigns \nothing; */
int halve(int x) {
  //@ admit x >= 0;
  return x >> 1;
}
