// expect: TYPE_PUNNING
// Wrong: the callee's store to one member changes the other.
union word { int whole; unsigned char low; };
int *kept;
/*@ assigns kept; ensures kept == p; */
void keep(int *p) { kept = p; }
/*@ requires \valid(u) && \separated(u, &kept); ensures \result == 1; */
int low_byte(union word *u) {
  void (*call)(int *) = keep;
  u->low = 1;
  call(&u->whole);
  *kept = 0;
  return u->low;
}
