// expect: proved
// Operators, binders, labels, sets and types of logic.
int g, cells[8];
struct pair { int a[2]; int b; };

/*@ assigns \nothing;
    ensures -7 / 2 == -3 && -7 % 2 == -1 && (-7 >> 1) == -4 && (-7 << 1) == -14 && (-8 & 7) == 0 && ~5 == -6;
    ensures (5 --> 3) == (~5 | 3) && (5 <--> 3) == ~(5 ^ 3);
    ensures (\true ^^ x != x) && (\false ^^ x == x) && (x > 0 ^^ x <= 0);
    ensures \abs(-2) == 2 && \min(1, 2) == 1 && \max(1, 2) == 2 && \floor(-0.5) == -1 && \ceil(0.5) == 1; */
void arithmetic(int x) {}

/*@ assigns \nothing;
    ensures (x >> 1) <= 0 <==> x <= 1;
    ensures (x >> 2) >= -1 <==> x >= -4;
    ensures (x << 1) == (x << 2) <==> x == 0;
    ensures (x << 3) == 24 <==> x == 3; */
void shifts(int x) {}

/*@ requires 0 <= x < 100; assigns \nothing; ensures \result == 1 <==> x < 2; */
int halves_to_zero(int x) { return (x >> 1) <= 0; }

/*@ assigns \nothing;
    ensures \forall unsigned char c; c < 256;
    ensures \forall _Bool b; b == 0 || b == 1;
    ensures \let twice = 2 * x; twice % 2 == 0;
    ensures x \in {1, 2} ==> x \in (0 .. 2);
    ensures \length([| 1, 2 |] ^ [| 3 |]) == 3 && \nth([| 1, 2 |], 1) == 2;
    ensures \valid(cells + (0 .. 7)) && \valid(&cells[..]);
    ensures \block_length(&g) == sizeof(int) && \base_addr(&cells[1]) == \base_addr(&cells[2]); */
void binders(int x) {}

/*@ requires g == 0 && cells[0] == 3; assigns g; ensures g == 1 && \old(\let y = g; y) == 0 && cells[\old(g)] == 3; */
void labels(void) {
  /*@ loop invariant 0 <= g <= 1 && \at(g, LoopEntry) == 0; loop assigns g; loop variant 1 - g; */
  while (g < 1) {
    g++;
    //@ assert \at(g, LoopCurrent) == g - 1 == \at(g, Pre);
  }
}

/*@ requires 0 <= n <= 8 && \valid_read(rows + (0 .. n - 1)) && \valid_read(rows[0 .. n - 1] + (0 .. 3));
    requires \valid(p) && \valid(none + (1 .. 0));
    assigns \nothing;
    ensures \result == *p && {*p \with .b = (int)1}.b == 1 && \separated(p->a + (1 .. 0), p->a + 0); */
struct pair copy(struct pair *p, int **rows, int n, int *none) { return *p; }

/*@ type shape = Dot | Line(integer); */
/*@ requires 0 <= n <= 8; assigns \nothing; ensures Line(n) != Dot;
    behavior none: assumes n == 0; behavior some: assumes n > 0; complete behaviors; */
void frames_for_each_behavior(int n) {
  /*@ loop invariant 0 <= i <= n; for none, some: loop assigns i; loop variant n - i; */
  for (int i = 0; i < n; i++) {}
}
