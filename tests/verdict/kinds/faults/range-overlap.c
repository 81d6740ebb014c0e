// expect: ALARM_NOT_VALID
// flags: --level safety --valid-range 0x1000-0x100f --want runs
// says: `10 / p->b` divides by zero
// Wrong: q->a and p->b are both at 0x1004, so the divisor is 0.
struct r { int a; unsigned b; };
int f(void) { struct r *p = (struct r *)0x1000, *q = (struct r *)0x1004; p->b = 1; q->a = 0; return 10 / p->b; }
