/*@ assigns \nothing; ensures 0 <= \result < 1024; */
int adc_read(void);
/*@ assigns \nothing; ensures 0 <= \result < 5120; */
int millivolts(void) { return 5 * adc_read(); }
