struct range { int lo, hi; };
int total;

/*@ assigns \nothing; ensures 0 <= \result < 1024; */
int adc_read(void);

/*@ assigns \nothing; ensures 0 <= \result < 5120; */
int millivolts(void) { return 5 * adc_read(); }

/*@ requires \valid(r); assigns *r; ensures r->lo == 0; */
void reset(struct range *r) { r->lo = 0; r->hi = -5; }

/*@ assigns \nothing; ensures 0 <= \result < 2; */
int ready(void) { return 1; }

/*@ assigns \nothing; ensures \result == x; ensures x <= x; */
int same(int x) { return x; }

/*@ requires \valid_read(p); assigns total; ensures total == 0 && \result == \old(*p); */
int drain(const int *p) { total = 0; return *p; }

/*@ admit requires d > 0; assigns \nothing; ensures \result == 10 / d; */
int share(int d) { return 10 / d; }

/*@ assigns \nothing; */
void twice(int a, int b) {
  //@ admit a > 0;
  a = b;
  //@ admit a > 0;
}
