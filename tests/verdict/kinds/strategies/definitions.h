/*@ logic integer tally(int *t, integer lo, integer hi, integer x) = hi <= lo ? 0 : tally(t, lo, hi - 1, x) + (t[hi - 1] == x ? 1 : 0);
    logic integer total(int *t, integer n) = n <= 0 ? 0 : total(t, n - 1) + t[n - 1];
    logic integer tail(int *t, integer i, integer n) = i >= n ? 0 : t[i] + tail(t, i + 1, n);
    logic integer peak(int *t, integer n) = n <= 1 ? t[0] : \max(peak(t, n - 1), t[n - 1]);
    logic integer twice(integer n) = n <= 0 ? 1 : 2 * twice(n - 1);
    logic integer stairs(integer n) = n <= 0 ? 0 : stairs(n - 1) + n;
    logic integer rabbits(integer n) = n <= 1 ? 1 : rabbits(n - 1) + rabbits(n - 2);
    logic integer digits(integer n) = n < 10 ? 1 : 1 + digits(n / 10);
    logic integer gather(integer n, integer so_far) = n <= 0 ? so_far : gather(n - 1, so_far + 3);
    logic integer gap(integer i, integer j) = j <= i ? 0 : 2 + gap(i + 1, j - 1);
    predicate same{A,B}(int *t, integer lo, integer hi) = \forall integer k; lo <= k < hi ==> \at(t[k], A) == \at(t[k], B);
    predicate below(int *t, integer lo, integer hi, integer x) = \forall integer k; lo <= k < hi ==> t[k] < x;
    inductive even(integer n) { case none: even(0); case more: \forall integer n; even(n) ==> even(n + 2); }
    inductive leads(integer a, integer b) {
      case stay: \forall integer a; leads(a, a);
      case hop: \forall integer a, b; leads(a, b) ==> leads(a, b + 3);
    } */
