// expect: INDIRECT_CALL
// says: calls takes_long
// Wrong: the function is called through a pointer of another type.
/*@ assigns \nothing; */
int takes_long(long x) { return x > 0; }

/*@ requires \valid_read(k + (0 .. 9)) && f == (int (*)(int))takes_long; assigns \nothing; */
int call(const int *k, int (*f)(int)) {
  int x = k[5];
  /*@ calls takes_long; */
  return f(x);
}
