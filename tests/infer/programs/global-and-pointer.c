int reads;

int fetch(const int *p) { reads++; return *p; }

/*@ requires \valid_read(p) && \separated(p, &reads);
    requires 0 <= reads < 100 && -100 <= *p <= 100;
    assigns reads;
    ensures \result == 2 * *p && reads == \old(reads) + 2; */
int entry(const int *p) {
  int first = fetch(p);
  return first + fetch(p);
}
