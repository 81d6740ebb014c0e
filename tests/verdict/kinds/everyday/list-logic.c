// expect: proved
/*@ logic integer len(\list<integer> l) = \length(l);
    logic integer ack(integer m, integer n) = m <= 0 ? n + 1 : n <= 0 ? ack(m - 1, 1) : ack(m - 1, ack(m, n - 1)); */
/*@ requires 0 <= n < 100; assigns \nothing; ensures \result == ack(0, n); */
int f(int n){ return n + 1; }
