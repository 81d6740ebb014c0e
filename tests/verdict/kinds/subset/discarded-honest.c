// expect: proved
struct device { volatile unsigned status; int cells[2]; };
/*@ requires \valid_read(d) && b > 0; assigns \nothing; */
void ignore(struct device *d, int a, int b, void *unused) {
  int unset;
  (void)unused, (void)unset;
  (void)d->status;
  (void)d->cells;
  (void)(a / b);
  (void)sizeof(a / 0);
}
/*@ assigns \nothing; ensures \result == (p != \null); */
_Bool is_set(const int *p) { return p; }
/*@ assigns \nothing; ensures \result == (p == \null); */
int is_unset(const int *p) { return !p; }
/*@ assigns \nothing; ensures \result == (n > 0); */
int likely(int n) { if (__builtin_expect(n > 0, 1)) return 1; return 0; }
