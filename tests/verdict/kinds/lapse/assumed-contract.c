// expect: ASSUMED_CALLEE_CONTRACT
// says: adc_read
// flags: --strict-unsigned
/*@ assigns \nothing; ensures 0 <= \result < 512; */
int adc_read(void);
/*@ assigns \nothing; */
int millivolts(void) { return 5 * adc_read(); }
